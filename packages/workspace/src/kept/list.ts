import { basename, isAbsolute, resolve, sep } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import {
  allKeptFolders,
  halfClearedFolders,
  KeptHold,
  type KeptWork,
  removeFolder,
} from "@anyagent/core/internal";
import { rethrow, someOf } from "../errors.js";
import { hasLabel, readLabel } from "./label.js";

function isInUse(path: string): boolean {
  try {
    return new KeptHold(path).isShared;
  } catch {
    // It has just been removed, or cannot be read, which reading its label then tells.
    return false;
  }
}

// A folder is locked before it is labelled, so half a label is never read.
const releasedFolders = () => allKeptFolders().filter((path) => hasLabel(path) && !isInUse(path));

/** All that is kept, oldest first. A copy or a snapshot that is open is not listed. */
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
  const byId = new Map(all.map((path) => [basename(path), path]));
  const chosen = names.map((name) => {
    const isInside = (path: string) => (resolve(name) + sep).startsWith(path + sep);
    const found = isAbsolute(name) ? all.find(isInside) : byId.get(name);
    if (found) return found;
    const message = `Nothing was cleared, since "${name}" is not kept work, or is still in use.`;
    throw new AnyAgentError("InvalidOptions", message);
  });
  const opened: string[] = [];
  for (const path of chosen)
    if (!(await new KeptHold(path).remove().catch(rethrow))) opened.push(basename(path));
  for (const path of halfClearedFolders()) await removeFolder(path).catch(() => {});
  if (opened.length === 0) return;
  const message = `These have just been opened, and were not cleared: ${someOf(opened)}.`;
  throw new AnyAgentError("InvalidOptions", message);
}
