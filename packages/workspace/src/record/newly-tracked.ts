import { statSync } from "node:fs";
import { childOf } from "../disk.js";
import type { Repository } from "../project.js";
import { type IndexEntry, readIndex } from "./git-index.js";
import { readIndexFile } from "./index-file.js";
import type { PathMap } from "./path-map.js";

/** A repository's index where it lives, which the agent may add to. */
export interface LiveIndex extends Pick<Repository, "top" | "index" | "objectFormat"> {
  folder: string;
  prefix: string;
  /** What `stampOf` gave when it was last read. */
  stamp?: string;
}

export function stampOf(index: string): string | undefined {
  const stats = statSync(index, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.ctimeMs} ${stats.size}`;
}

/** An entry's name among the tracked paths. A submodule has a last "/", to count as a folder. */
export const trackedName = (folder: string, { path, kind }: IndexEntry) =>
  childOf(folder, kind === "submodule" ? `${path}/` : path);

async function entriesIfChanged(live: LiveIndex): Promise<IndexEntry[]> {
  try {
    if ((stampOf(live.index) ?? live.stamp) === live.stamp) return [];
    return readIndexFile(live, live.prefix)?.entries ?? (await readIndex(live.top, live.prefix));
  } catch {
    // The agent has broken the repository, so git tracks nothing, and its work must still be seen.
    return [];
  }
}

/** The paths that git has been told to track since, as `git add --force` does with ignored ones. */
export async function listNewlyTracked(indexes: LiveIndex[], tracked: PathMap<true>) {
  const found: string[][] = [];
  for (const live of indexes) {
    const names = (await entriesIfChanged(live)).map((entry) => trackedName(live.folder, entry));
    found.push(names.filter((name) => !tracked.has(name)));
  }
  return found.flat();
}
