import { lstatSync, readFileSync, type Stats } from "node:fs";
import { childOf, type Disk, isFile, nameOf } from "../disk.js";

const mostTextBytes = 1 << 20;
const mostListed = 300;

/** Whether an ignored file is one that a snapshot covers, such as `.env`. */
export function isSmallText(
  disk: Disk,
  path: string,
  stats: Pick<Stats, "mode" | "size">,
): boolean {
  // SQLite's side files are often empty, and belong with their database.
  if (!isFile(stats.mode) || stats.size > mostTextBytes || /-(wal|shm|journal)$/.test(path))
    return false;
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

/** The first things in an ignored folder, level by level, to know them again if they are moved out. */
export function listInside(disk: Disk, top: string): [path: string, stats: Stats][] {
  const found: [string, Stats][] = [];
  const folders = [top];
  try {
    if (nameOf(top) === ".git" || isRebuildable(disk, top)) return [];
    for (const folder of folders) {
      for (const name of disk.list(folder)) {
        const path = childOf(folder, name);
        const stats = lstatSync(disk.at(path));
        if (found.push([path, stats]) === mostListed) return found;
        if (stats.isDirectory()) folders.push(path);
      }
    }
  } catch {
    // It is private, or in use. A file that comes out of it unknown is still kept by `restore`.
  }
  return found;
}
