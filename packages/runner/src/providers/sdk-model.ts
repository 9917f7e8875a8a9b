import type { LanguageModel } from "ai";

/** A model as AI SDK 6 takes it. */
export type Model = Extract<LanguageModel, { specificationVersion: "v3" }>;
export type Prompt = Parameters<Model["doStream"]>[0]["prompt"];
type Stream = Awaited<ReturnType<Model["doStream"]>>["stream"];
export type Part = Stream extends ReadableStream<infer Each> ? Each : never;

interface Changes {
  prompt?(prompt: Prompt): Prompt;
  part(part: Part): Part[];
}

/** The same model, with changes to what it is sent and to what it streams. */
export function changedModel(model: Model, changes: Changes): Model {
  return {
    specificationVersion: model.specificationVersion,
    provider: model.provider,
    modelId: model.modelId,
    supportedUrls: model.supportedUrls,
    doGenerate: (options) => model.doGenerate(options),
    async doStream(options) {
      const prompt = changes.prompt?.(options.prompt) ?? options.prompt;
      const result = await model.doStream({ ...options, prompt });
      const changing = new TransformStream<Part, Part>({
        transform(part, output) {
          for (const each of changes.part(part)) output.enqueue(each);
        },
      });
      return { ...result, stream: result.stream.pipeThrough(changing) };
    },
  };
}
