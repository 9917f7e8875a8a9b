import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type KeptWork, type Label, labelName } from "@anyagent/core/internal";
import { codeOf } from "../disk.js";
import { unreadable } from "../errors.js";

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
    const { kind, project, agent, unsafe, createdAt } = JSON.parse(text) as Label & {
      createdAt: string;
    };
    const work = { id, path, kind, project, createdAt: new Date(createdAt) };
    return { ...work, ...(agent !== undefined && { agent }), ...(unsafe && { unsafe }) };
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw unreadable(file, error, `Take what you need from its folder, then clear "${id}".`);
  }
}
