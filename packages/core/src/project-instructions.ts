import { join, sep } from "node:path";
import type { Host } from "./contract/host.js";
import { ancestorsOf } from "./host.js";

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
  const ancestors = ancestorsOf(host.realPath(host.cwd) ?? host.cwd);
  const depth = ancestors.findIndex((folder) => host.exists(join(folder, ".git")));
  const folders = ancestors.slice(0, Math.max(depth, 0) + 1).reverse();
  const root = join(folders[0] ?? host.cwd, sep);
  const paths = folders.flatMap((folder) => {
    // A project must not get one of the user's other files sent by linking to it.
    const inside = names
      .flatMap((name) => host.realPath(join(folder, name)) ?? [])
      .filter((path) => path.startsWith(root));
    return firstOnly ? inside.slice(0, 1) : inside;
  });
  return [...new Set(paths)].flatMap((path) => {
    const text = host.readText(path);
    return text ? [`Project instructions from ${path}:\n\n${text}`] : [];
  });
}
