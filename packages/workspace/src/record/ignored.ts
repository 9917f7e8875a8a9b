import { lstatSync, readFileSync, type Stats } from "node:fs";
import { childOf, type Disk, isFile, isFolder, nameOf } from "../disk.js";

const mostTextBytes = 1 << 20;
const mostListed = 300;
const noNames: ReadonlySet<string> = new Set();

/** SQLite's side files are often empty, and belong with their database. */
export const isSideFile = (path: string) => /-(wal|shm|journal)$/.test(path);

/** Whether an ignored file is one that a snapshot covers, such as `.env`. */
export function isSmallText(
  disk: Disk,
  path: string,
  stats: Pick<Stats, "mode" | "size">,
): boolean {
  if (!isFile(stats.mode) || stats.size > mostTextBytes || isSideFile(path)) return false;
  try {
    const bytes = readFileSync(disk.at(path));
    const isUtf16 = /^(fffe|feff)/.test(bytes.toString("hex", 0, 2));
    return isUtf16 || !bytes.includes(0);
  } catch {
    return false;
  }
}

/** Whether a tool made this ignored thing, and would make it again. */
export function isRebuildable(disk: Disk, path: string): boolean {
  if (/^(node_modules|__pycache__|\.DS_Store|.*\.pyc)$/.test(nameOf(path))) return true;
  return ["CACHEDIR.TAG", "pyvenv.cfg"].some((mark) => disk.stat(`${path}/${mark}`));
}

/**
 * Looks into an ignored thing, level by level. It gives the first things in it, to know them again if
 * they are moved out, and all the names in each one that it got to, to tell new files from old.
 */
export function lookInside(disk: Disk, top: string, stats: Pick<Stats, "mode">) {
  const found: [path: string, stats: Stats][] = [];
  const names = new Map<string, ReadonlySet<string>>();
  if (!isFolder(stats.mode)) return { found, names: names.set(top, noNames) };
  try {
    const folders = nameOf(top) === ".git" || isRebuildable(disk, top) ? [] : [top];
    for (const folder of folders) {
      if (found.length === mostListed) break;
      const listing = disk.list(folder);
      names.set(folder, new Set(listing));
      for (const name of listing.slice(0, mostListed - found.length)) {
        const path = childOf(folder, name);
        const each = lstatSync(disk.at(path));
        found.push([path, each]);
        if (each.isDirectory()) folders.push(path);
        else names.set(path, noNames);
      }
    }
  } catch {
    // It is private, or in use. A file that comes out of it unknown is still kept by `restore`.
  }
  return { found, names };
}
