export type { KeptWork } from "@anyagent/core/internal";
export type { CommitOptions } from "./commit/branch.js";
export type { Committed } from "./commit/commit.js";
export type { Command, CommandOutcome } from "./copy/commands.js";
export { type CompeteOptions, type Competition, compete } from "./copy/compete.js";
export type { CompetitionEntry, CompetitionProgress } from "./copy/contestant.js";
export {
  type CloseOptions,
  type IsolatedCopy,
  isolate,
  openCopy,
  type Updated,
} from "./copy/isolate.js";
export type { IsolateOptions } from "./copy/prepare.js";
export { clearKept, listKept } from "./kept/list.js";
export { type AppliedWork, applyKept, type ShownWork, showKept } from "./kept/use.js";
export type { Change } from "./record/changes.js";
export type { PathOptions } from "./selection.js";
export {
  type KeptSnapshot,
  openSnapshot,
  type Snapshot,
  type SnapshotOptions,
  snapshot,
} from "./snapshot.js";
export type { Applied, KeptIgnoredFile } from "./write/merge.js";
