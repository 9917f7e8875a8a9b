import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { expandHome } from "@anyagent/core/adapter";
import { decodeText } from "@anyagent/core/internal";
import { orUndefined } from "@anyagent/core/protocol";

/** Whether a path is a folder, or lies in it. */
export const isInside = (path: string, folder: string) =>
  path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);

export const isInAny = (path: string, folders: readonly string[]) =>
  folders.some((folder) => isInside(path, folder));

/** The same test, in a time that does not grow with the number of folders. */
export function insideAnyOf(folders: Iterable<string>): (path: string) => boolean {
  const all = new Set(folders);
  const test = (path: string): boolean => all.has(path) || (path !== "/" && test(dirname(path)));
  return test;
}

export const unique = <Item>(items: Item[]) => [...new Set(items)];

/** Those of the paths that no other one holds. */
export function outermost(paths: string[]): string[] {
  const isHeld = insideAnyOf(paths);
  return unique(paths).filter((path) => path === "/" || !isHeld(dirname(path)));
}

/** The path with its links resolved, as far as it exists. */
export const real = (path: string): string =>
  (existsSync(path) && orUndefined(() => realpathSync.native(path))) || locationOf(path);

/** Where a name lies, even if it is itself a link. */
export const locationOf = (path: string) => join(real(dirname(path)), basename(path));

const ifAny = { throwIfNoEntry: false } as const;
export const statOf = (path: string) => orUndefined(() => statSync(path, ifAny));
export const lstatOf = (path: string) => orUndefined(() => lstatSync(path, ifAny));

export const linkAt = (path: string) =>
  lstatOf(path)?.isSymbolicLink() ? orUndefined(() => readlinkSync(path)) : undefined;

const mostLinks = 40;

/** Each link on the way to a path, and where the way ends, even if nothing is there. */
export function follow(path: string): { links: string[]; target: string } {
  const links: string[] = [];
  const names = path.split("/");
  let target = "/";
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    const next = join(target, name);
    const text = links.length < mostLinks ? linkAt(next) : undefined;
    if (text === undefined) {
      target = next;
      continue;
    }
    links.push(next);
    names.unshift(...text.split("/"));
    if (isAbsolute(text)) target = "/";
  }
  return { links, target };
}

export const entriesOf = (folder: string) =>
  orUndefined(() => readdirSync(folder, { withFileTypes: true })) ?? [];

export const pathsOf = (folder: string) => entriesOf(folder).map(({ name }) => join(folder, name));

export const largestText = 1024 * 1024;

/** A file's text, unless it is missing, binary, or larger than `limit`. */
export function textAt(path: string, limit = largestText): string | undefined {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size > limit) return undefined;
  const text = orUndefined(() => decodeText(readFileSync(path)));
  return text?.includes("\0") ? undefined : text;
}

/** A path that may start from a folder, or from `~`. */
export const expand = (path: string, from: string, home: string) =>
  resolve(from, expandHome(path, home));

/** A word that a shell takes as it is. */
export const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
