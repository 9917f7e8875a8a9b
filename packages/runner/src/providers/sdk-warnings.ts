import { changedModel, type Model } from "./sdk-model.js";

/** The same model, with its warnings sent to `warn`. The AI SDK would print them, partly on stdout. */
export function divertWarnings(model: Model, warn: (message: string) => void): Model {
  return changedModel(model, {
    part(part) {
      if (part.type !== "stream-start") return [part];
      for (const each of part.warnings) {
        warn("message" in each ? each.message : (each.details ?? JSON.stringify(each)));
      }
      return [{ ...part, warnings: [] }];
    },
  });
}
