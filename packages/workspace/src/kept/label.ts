import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { codeOf } from "../disk.js";
import { unreadable } from "../errors.js";

/** Files that were not deleted, since they may exist nowhere else. */
export interface KeptWork {
  /** Pass it to `clearKept` to delete this item. */
  id: string;
  /** The folder that holds them. */
  path: string;
  /** `work` is an agent's, and was not applied. A `backup` is what a restore or an apply replaced. */
  kind: "work" | "backup";
  /** The folder that they belong to. */
  project: string;
  /** In a competition, the agent's id. */
  agent?: string;
  /** When the item was made. */
  createdAt: Date;
}

export type Label = Pick<KeptWork, "kind" | "project" | "agent">;

const labelName = "kept.json";

export function writeLabel(path: string, label: Label): KeptWork {
  const createdAt = new Date();
  writeFileSync(join(path, labelName), JSON.stringify({ version: 1, ...label, createdAt }));
  return { ...label, id: basename(path), path, createdAt };
}

/** A folder has none while it is made or removed, or if it is not ours. */
export function hasLabel(path: string): boolean {
  try {
    return readdirSync(path).includes(labelName);
  } catch (error) {
    return !["ENOENT", "ENOTDIR"].includes(codeOf(error));
  }
}

export function readLabel(path: string): KeptWork | undefined {
  const [id, file] = [basename(path), join(path, labelName)];
  try {
    const text = readFileSync(file, "utf8");
    const { kind, project, agent, createdAt } = JSON.parse(text) as Label & { createdAt: string };
    const work = { id, path, kind, project, createdAt: new Date(createdAt) };
    return agent === undefined ? work : { ...work, agent };
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw unreadable(file, error, `Take what you need from its folder, then clear "${id}".`);
  }
}
