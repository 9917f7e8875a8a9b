import { writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { childOf, toText } from "../disk.js";
import { records } from "../git.js";
import { scopeOf } from "./git-index.js";
import type { Store } from "./store.js";

// Git looks at files several times as fast as Node can, so it is asked which ones to look at again.

/** A copy of a repository's index, which nothing in the project can change. */
export interface SavedIndex {
  folder: string;
  prefix: string;
  bytes: Buffer;
}

/** Git may compare whole seconds, and some disks count in twos. */
const leastAgeMs = 2500;

/** Whether git would see any later change to a file. On Windows it has no time of change. */
export const isWatchable = ({ ctimeMs }: { ctimeMs: number }, scannedAt: number) =>
  process.platform !== "win32" && ctimeMs < scannedAt - leastAgeMs;

/** The paths whose times are no longer those in the indexes, or `undefined` if git cannot say. */
export async function listTouched(store: Store, root: string, indexes: SavedIndex[]) {
  const touched = new Set<string>();
  const file = store.newPath();
  try {
    for (const { folder, prefix, bytes } of indexes) {
      writeFileSync(file, bytes);
      const args = ["diff-files", "--name-only", "-z", "--ignore-submodules", ...scopeOf(prefix)];
      const place = { cwd: join(root, toText(folder)), env: { GIT_INDEX_FILE: file } };
      for (const path of records(await store.git(args, place))) touched.add(childOf(folder, path));
    }
  } catch {
    return undefined;
  } finally {
    if (indexes.length > 0) await rm(file, { force: true }).catch(() => {});
  }
  return touched;
}
