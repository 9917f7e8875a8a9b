import { lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Whether a path is a folder, or lies in it. */
export const isInside = (path: string, folder: string) =>
  path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);

export const isInAny = (path: string, folders: readonly string[]) =>
  folders.some((folder) => isInside(path, folder));

export const unique = <Item>(items: Item[]) => [...new Set(items)];

export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The path with its links resolved, as far as it exists. */
export const real = (path: string): string =>
  attempt(() => realpathSync.native(path)) ?? join(real(dirname(path)), basename(path));

export const statOf = (path: string): Stats | undefined => attempt(() => statSync(path));

export const isLink = (path: string) => attempt(() => lstatSync(path).isSymbolicLink()) ?? false;

export const entriesOf = (folder: string) =>
  attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];

/** The path and each folder above it, nearest first. */
export const upFrom = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...upFrom(dirname(path))];

/** A word that a shell takes as it is. */
export const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
