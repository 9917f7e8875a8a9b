export type { Change } from "./changes.js";
export type { Command, CommandOutcome } from "./commands.js";
export { type CompeteOptions, type Competition, compete } from "./compete.js";
export type { CompetitionEntry, CompetitionProgress } from "./contestant.js";
export { type IsolatedCopy, type IsolateOptions, isolate } from "./isolate.js";
export { type Snapshot, snapshot } from "./snapshot.js";
