import type { LanguageModel } from "ai";
import type { SdkModel } from "./apis.js";

type Model = Extract<LanguageModel, { specificationVersion: "v3" }>;

/** The same model, with its warnings sent to `warn`. The AI SDK would print them, partly on stdout. */
export function divertWarnings(given: SdkModel, warn: (message: string) => void): LanguageModel {
  const model = given as Model;
  return {
    specificationVersion: model.specificationVersion,
    provider: model.provider,
    modelId: model.modelId,
    supportedUrls: model.supportedUrls,
    doGenerate: (options) => model.doGenerate(options),
    async doStream(options) {
      const result = await model.doStream(options);
      const stream = result.stream.pipeThrough(
        new TransformStream({
          transform(part, output) {
            if (part.type !== "stream-start") return output.enqueue(part);
            for (const each of part.warnings) {
              warn(each.type === "other" ? each.message : (each.details ?? JSON.stringify(each)));
            }
            output.enqueue({ ...part, warnings: [] });
          },
        }),
      );
      return { ...result, stream };
    },
  };
}
