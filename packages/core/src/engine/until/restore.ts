import { dirname, join } from "node:path";
import { setImmediate as nextLoop } from "node:timers/promises";
import { AnyAgentError } from "../../protocol/error.js";
import { orUndefined } from "../../protocol/values.js";
import { messageOf } from "../../protocol/wrap.js";
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from "../../system/node-modules.js";
import { KeptFolder } from "../kept/folder.js";
import { move } from "../kept/move.js";
import type { Original } from "./originals.js";

/** What was put back, and where the files are that had taken its place. */
export interface Restored {
  paths: string[];
  keptAt?: string;
}

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** The first folder on the way that is now something else. Through a link we could write anywhere. */
function obstacleTo(root: string, name: string, folders: Set<string>): string | undefined {
  for (let end = name.indexOf("/"); end >= 0; end = name.indexOf("/", end + 1)) {
    const folder = name.slice(0, end);
    if (folders.has(folder)) continue;
    if (!entryAt(join(root, folder))?.isDirectory()) return folder;
    folders.add(folder);
  }
  return undefined;
}

function isIntact(path: string, original: Original): boolean {
  const now = lstatSync(path);
  if ("link" in original) return now.isSymbolicLink() && readlinkSync(path) === original.link;
  const { bytes, mode } = original;
  const looksSame = now.isFile() && now.size === bytes.length && (now.mode & 0o7777) === mode;
  return looksSame && readFileSync(path).equals(bytes);
}

/** The originals whose files are no longer the same. */
export async function changedAmong(root: string, files: Map<string, Original>) {
  const changed = new Map<string, Original>();
  const folders = new Set<string>();
  let seen = 0;
  for (const [name, original] of files) {
    const isSame = () => !obstacleTo(root, name, folders) && isIntact(join(root, name), original);
    if (!orUndefined(isSame)) changed.set(name, original);
    if (++seen % 500 === 0) await nextLoop();
  }
  return changed;
}

function write(path: string, original: Original): void {
  mkdirSync(dirname(path), { recursive: true });
  if ("link" in original) {
    symlinkSync(original.link, path);
  } else {
    writeFileSync(path, original.bytes, { flag: "wx", mode: original.mode });
    chmodSync(path, original.mode);
  }
}

/** Puts these originals back. It deletes nothing. */
export function restoreOriginals(
  root: string,
  files: Map<string, Original>,
  project: string,
): Restored {
  const failures: string[] = [];
  const folders = new Set<string>();
  let kept: KeptFolder | undefined;
  function inBackup(part: "before" | "files", name: string): string {
    kept ??= new KeptFolder({ kind: "backup", project });
    return join(kept.at(part), name);
  }

  function restore(name: string, original: Original): void {
    const replaced = obstacleTo(root, name, folders) ?? name;
    if (entryAt(join(root, replaced))) move(join(root, replaced), inBackup("before", replaced));
    write(join(root, name), original);
  }

  for (const [name, original] of files) {
    try {
      restore(name, original);
    } catch (error) {
      failures.push(`${name} (${messageOf(error)})`);
      // The original may exist nowhere else.
      orUndefined(() => write(inBackup("files", name), original));
    }
  }
  const keptAt = kept?.release().path;
  if (failures.length === 0) return { paths: [...files.keys()].sort(), ...(keptAt && { keptAt }) };
  const others = failures.length > 1 ? ` and ${failures.length - 1} more` : "";
  const where = keptAt ? ` The originals are kept at ${join(keptAt, "files")}` : "";
  const message = `Could not put back the protected file ${failures[0]}${others}.${where}`;
  throw new AnyAgentError("Invocation", message, { option: "until", keptAt });
}
