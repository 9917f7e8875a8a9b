// What the packages that use a coding agent as a model share. It may change at any time.
export { inFolder, isHeldToTools } from "./as-model/confine.js";
export { type HistoryMessage, replayPrompt } from "./as-model/replay.js";
export { serveUnchecked } from "./as-model/serve-unchecked.js";
