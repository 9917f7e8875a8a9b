import { lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { orUndefined } from "@anyagent/core/internal";

/** Whether a path is a folder, or lies in it. */
export const isInside = (path: string, folder: string) =>
  path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);

export const isInAny = (path: string, folders: readonly string[]) =>
  folders.some((folder) => isInside(path, folder));

export const unique = <Item>(items: Item[]) => [...new Set(items)];

/** The path with its links resolved, as far as it exists. */
export const real = (path: string): string =>
  orUndefined(() => realpathSync.native(path)) ?? join(real(dirname(path)), basename(path));

export const statOf = (path: string): Stats | undefined => orUndefined(() => statSync(path));

export const isLink = (path: string) =>
  orUndefined(() => lstatSync(path).isSymbolicLink()) ?? false;

export const entriesOf = (folder: string) =>
  orUndefined(() => readdirSync(folder, { withFileTypes: true })) ?? [];

/** A word that a shell takes as it is. */
export const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
