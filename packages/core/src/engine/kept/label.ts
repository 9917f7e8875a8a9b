import { basename, join } from "node:path";
import { writeFileSync } from "../../system/node-modules.js";

/** Files that were not deleted, since they may exist nowhere else. */
export interface KeptWork {
  /** Pass it to `clearKept` to delete this item. */
  id: string;
  /** The folder that holds them. */
  path: string;
  /**
   * `work` is an agent's, and was not applied. A `backup` is what a restore or an apply replaced.
   * A `snapshot` was taken with `keep`.
   */
  kind: "work" | "backup" | "snapshot";
  /** The folder that they belong to. */
  project: string;
  /** In a competition, the agent's id. */
  agent?: string;
  /** Set on a backup of files that a sandbox moved aside, since they could run outside it. */
  unsafe?: true;
  /** When the item was made. */
  createdAt: Date;
}

export type Label = Pick<KeptWork, "kind" | "project" | "agent" | "unsafe">;

export const labelName = "kept.json";

export function writeLabel(path: string, label: Label): KeptWork {
  const createdAt = new Date();
  writeFileSync(join(path, labelName), JSON.stringify({ version: 1, ...label, createdAt }));
  return { ...label, id: basename(path), path, createdAt };
}
