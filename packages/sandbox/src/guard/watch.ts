import { readFileSync, renameSync, writeFileSync } from "node:fs";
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
  resting?: string;
}

export const readWatch = (path: string): Watch => JSON.parse(readFileSync(path, "utf8"));

export function writeWatch(path: string, watch: Watch): void {
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, JSON.stringify(watch), { mode: 0o600 });
  renameSync(draft, path);
}
