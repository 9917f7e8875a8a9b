import { dirname } from "node:path";
import { cpSync, lstatSync, mkdirSync, renameSync, rmSync } from "../../system/node-modules.js";
import { unlockFolder } from "../process/temp-files.js";

function canBeCopied(path: string): boolean {
  const entry = lstatSync(path);
  return !entry.isFIFO() && !entry.isSocket();
}

/** Moves a file, link or folder as it is, also to another disk. */
export function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EXDEV") throw error;
    if (lstatSync(from).isDirectory()) unlockFolder(Buffer.from(from));
    cpSync(from, to, { recursive: true, verbatimSymlinks: true, filter: canBeCopied });
    rmSync(from, { recursive: true });
  }
}
