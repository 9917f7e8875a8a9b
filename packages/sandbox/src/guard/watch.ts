import { appendFileSync, readFileSync } from "node:fs";
import { jsonLines } from "@anyagent/core/adapter";
import type { GitPlace } from "../git/run.js";
import type { Transcripts } from "../transcripts.js";

/** How things stood when a sandbox started. Its host checks against this, or its launcher if the host is gone. */
export interface Watch {
  project: string;
  startedAt: number;
  writable: string[];
  git: GitPlace;
  /** The inode of each path that a mount keeps read-only or hidden. */
  mounted: Record<string, number>;
  /** What else is read-only. */
  readOnly: string[];
  /** Each guarded link with its text, and each missing name with `null`. */
  watched: Record<string, string | null>;
  /** The text of each config file in a git folder that can be written. */
  configs: Record<string, string>;
  /** Where the agent can commit: `HEAD`, and the tips of all that was there before. */
  tips?: string[];
  transcripts: Transcripts[];
  /** When the CLI got its first prompt, in the kernel's ticks. */
  promptedAt: number;
  /** Between turns: the activity of the agent's processes when the last one ended. */
  resting: string | null;
}

// Its file has a line for each change, so that the host and a launcher never undo each other's.

export const readWatch = (path: string): Watch =>
  Object.assign({}, ...jsonLines(readFileSync(path, "utf8")));

export const updateWatch = (path: string, change: Partial<Watch>) =>
  appendFileSync(path, `${JSON.stringify(change)}\n`, { mode: 0o600 });
