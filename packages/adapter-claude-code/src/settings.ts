import { dirname, join, resolve, sep } from "node:path";
import type { Host } from "@anyagent/core/adapter";

const claudeFiles = ["CLAUDE.md", join(".claude", "CLAUDE.md"), "CLAUDE.local.md"];

/** The files in a folder of rules, at any depth. A folder that is linked to twice is read once. */
function rulesIn(host: Host, path: string, root: string, seen = new Set<string>()): string[] {
  const real = host.realPath(path);
  if (real === undefined || !real.startsWith(root) || seen.has(real)) return [];
  seen.add(real);
  const below = host.list(path).flatMap((name) => rulesIn(host, join(path, name), root, seen));
  return path.endsWith(".md") ? [path, ...below] : below;
}

/** The project's instruction files and what they import, outermost folder first. */
export function projectInstructions(host: Host): string[] {
  const seen = new Set<string>();
  const rootOf = (folder: string) => `${host.realPath(folder)}${sep}`.replace(sep + sep, sep);

  function load(path: string, folder: string): string[] {
    // A project must not get one of the user's other files sent by linking to it.
    const real = host.realPath(path);
    if (real === undefined || !real.startsWith(rootOf(folder)) || seen.has(real)) return [];
    seen.add(real);
    const text = host.readText(real);
    if (text === undefined) return [];
    const imports = [...text.matchAll(/(?:^|\s)@(\S+)/g)].flatMap(([, name = ""]) =>
      load(resolve(dirname(path), name), folder),
    );
    return [`Project instructions from ${path}:\n\n${text}`, ...imports];
  }

  return [...host.ancestors].reverse().flatMap((folder) => {
    const ruleFiles = rulesIn(host, join(folder, ".claude", "rules"), rootOf(folder));
    // Claude reads the user's own `.claude` folder by itself.
    const names = folder === host.home ? ["CLAUDE.md"] : [...claudeFiles, ...ruleFiles];
    const own = names.flatMap((name) => load(resolve(folder, name), folder));
    return own.length > 0 ? own : load(join(folder, "AGENTS.md"), folder);
  });
}
