import { basename, isAbsolute, resolve, sep } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { allKeptFolders, type KeptWork, PidLock, removeFolder } from "@anyagent/core/internal";
import { rethrow } from "../errors.js";
import { hasLabel, readLabel } from "./label.js";

function isInUse(path: string): boolean {
  try {
    return !!new PidLock(path).holder()?.isRunning;
  } catch {
    // It has just been removed, or cannot be read, which reading its label then tells.
    return false;
  }
}

// A folder is locked before it is labelled, so half a label is never read.
const releasedFolders = () => allKeptFolders().filter((path) => hasLabel(path) && !isInUse(path));

/** All that is kept, oldest first. A copy that is still in use is not listed. */
export async function listKept(): Promise<KeptWork[]> {
  try {
    return releasedFolders()
      .flatMap((path) => readLabel(path) ?? [])
      .sort((a, b) => +a.createdAt - +b.createdAt);
  } catch (error) {
    return rethrow(error);
  }
}

/** Deletes kept work for good. Name each by its `id`, or by any `keptAt` that points into it. */
export async function clearKept(names: readonly string[]): Promise<void> {
  if (!Array.isArray(names) || names.some((name) => typeof name !== "string")) {
    throw new AnyAgentError("InvalidOptions", "clearKept() takes a list of ids or paths.");
  }
  // No label is read, so that an item whose label is broken can be cleared too.
  const all = await Promise.resolve().then(releasedFolders).catch(rethrow);
  const chosen = names.map((name) => {
    const isInside = (path: string) => (resolve(name) + sep).startsWith(path + sep);
    const found = all.find(
      (path) => basename(path) === name || (isAbsolute(name) && isInside(path)),
    );
    if (found) return found;
    const message = `Nothing was cleared, since "${name}" is not kept work, or is still in use.`;
    throw new AnyAgentError("InvalidOptions", message);
  });
  for (const path of chosen) await removeFolder(path).catch(rethrow);
}
