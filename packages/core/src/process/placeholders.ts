import { join } from "node:path";
import { existsSync, lstatSync } from "./node-modules.js";
import { listFolder } from "./search-path.js";

// On Linux a sandbox can forbid a path only by mounting over it, so it makes a placeholder for a
// missing one. This is how all else tells those from a project's own files.

/** An empty subfolder by which a process holds a folder that it `made` or `found`. */
export const leaseName = /^\.anyagent-(made|found)-(\d+)-(\d+)$/;

/** A placeholder that is a file has this mode and this time, which no file of a user's has. */
export const placeholderMarks = { mode: 0o400, time: new Date("1999-12-31T23:59:58Z") };

export const isPlaceholderFile = ({ mode, mtimeMs }: { mode: number; mtimeMs: number }) =>
  (mode & 0o777) === placeholderMarks.mode && mtimeMs === placeholderMarks.time.getTime();

/** Whether a file or a folder is there only for some sandbox's sake. */
export function isPlaceholder(path: string): boolean {
  const stats = existsSync(path) ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  if (!stats?.isDirectory()) return stats !== undefined && isPlaceholderFile(stats);
  const names = listFolder(path);
  const isOurs = (name: string) => leaseName.test(name) || isPlaceholder(join(path, name));
  return names.some((name) => leaseName.exec(name)?.[1] === "made") && names.every(isOurs);
}
