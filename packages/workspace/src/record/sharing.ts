import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "../disk.js";

// Stores share bytes by hard links to files that never change. So each store is whole by itself, and
// the disk frees the bytes with the last link, with no count or lock of ours for a crash to break.

/** Gives a file a second name, or a copy where it cannot have one. */
export function share(from: string, to: string): true {
  try {
    linkSync(from, to);
  } catch (error) {
    if (codeOf(error) === "EEXIST") return true;
    // Half an object must not be found under its name.
    copyFileSync(from, `${to}.unfinished`, constants.COPYFILE_FICLONE);
    renameSync(`${to}.unfinished`, to);
  }
  return true;
}

const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

/** The files of a store that hold one object each, by its id. */
export function looseFiles(store: string): Map<string, string> {
  const files = new Map<string, string>();
  for (const start of namesIn(join(store, "objects")).filter((name) => name.length === 2)) {
    for (const rest of namesIn(join(store, "objects", start)))
      if (/^[0-9a-f]+$/.test(rest)) files.set(start + rest, `objects/${start}/${rest}`);
  }
  for (const oid of namesIn(join(store, "large")))
    if (/^[0-9a-f]+$/.test(oid)) files.set(oid, `large/${oid}`);
  return files;
}

/** Each pack, followed by its index, without which git does not heed it. */
export const packFiles = (store: string) =>
  namesIn(join(store, "objects/pack"))
    .filter((name) => /^pack-.*\.idx$/.test(name))
    .flatMap((name) => [name.replace(/idx$/, "pack"), name])
    .map((name) => `objects/pack/${name}`);

export const objectFiles = (store: string) => [...packFiles(store), ...looseFiles(store).values()];

export const bytesOf = (store: string, names: string[]) =>
  names.reduce((sum, name) => sum + statSync(join(store, name)).size, 0);

/** Gives one store these files of another. */
export function shareFiles(from: string, to: string, names: string[]): void {
  for (const folder of new Set(names.map(dirname)))
    mkdirSync(join(to, folder), { recursive: true });
  for (const name of names) share(join(from, name), join(to, name));
}

export function removeFiles(store: string, names: string[]): void {
  for (const name of names) rmSync(join(store, name), { force: true });
}
