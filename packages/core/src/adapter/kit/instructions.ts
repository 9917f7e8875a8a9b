import { dirname, join, sep } from "node:path";
import type { Host } from "../host.js";

export function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestorsOf(dirname(path))];
}

/** The folders from the repository's root down to `cwd`, and a test for being inside that root. */
function projectOf(host: Host) {
  const ancestors = ancestorsOf(host.realPath(host.cwd) ?? host.cwd);
  const depth = ancestors.findIndex((folder) => host.exists(join(folder, ".git")));
  const folders = ancestors.slice(0, Math.max(depth, 0) + 1).reverse();
  const root = join(folders[0] ?? host.cwd, sep);
  return { folders, holds: (path: string) => path.startsWith(root) };
}

/** The folders from the repository's root down to `cwd`. Outside a repository, just `cwd`. */
export const repositoryFolders = (host: Host): string[] => projectOf(host).folders;

/** Those of a project's instruction files that link to a file outside it. A name may be a folder's. */
export function outsideLinks(host: Host, names: readonly string[]): string[] {
  const { folders, holds } = projectOf(host);
  const seen = new Set<string>();
  function linksIn(path: string): string[] {
    const real = host.realPath(path);
    if (real === undefined) return [];
    if (!holds(real)) return [path];
    if (seen.has(real)) return [];
    seen.add(real);
    return host.list(path).flatMap((name) => linksIn(join(path, name)));
  }
  return folders.flatMap((folder) => names.flatMap((name) => linksIn(join(folder, name))));
}

/**
 * A warning for each of those. If a restricted run has any, turn off the CLI's own reading of these
 * files, and give it {@link projectInstructions}.
 */
export const outsideLinkWarnings = (host: Host, names: readonly string[]) =>
  outsideLinks(host, names).map((path) => ({
    type: "warning" as const,
    message: `${path} was left out, because it links to a file outside the project.`,
  }));

/**
 * A project's instruction files, from its repository's root down to `cwd`, as text for a prompt.
 * Most CLIs drop them along with the project's hooks, yet `readOnly` promises them to the model.
 * With `firstOnly`, a folder gives just the first of `names` that it has.
 */
export function projectInstructions(
  host: Host,
  names: readonly string[],
  { firstOnly = false } = {},
): string[] {
  const { folders, holds } = projectOf(host);
  const paths = folders.flatMap((folder) => {
    // A project must not get one of the user's other files sent by linking to it.
    const inside = names.flatMap((name) => host.realPath(join(folder, name)) ?? []).filter(holds);
    return firstOnly ? inside.slice(0, 1) : inside;
  });
  return [...new Set(paths)].flatMap((path) => {
    const text = host.readText(path);
    return text ? [`Project instructions from ${path}:\n\n${text}`] : [];
  });
}
