import { dirname, join, resolve, sep } from "node:path";
import type { Host } from "@anyagent/core";

const claudeFiles = ["CLAUDE.md", join(".claude", "CLAUDE.md"), "CLAUDE.local.md"];

/** The project's instruction files and what they import, outermost folder first. */
export function projectInstructions(host: Host): string[] {
  const seen = new Set<string>();

  function load(path: string, folder: string): string[] {
    // A project must not get one of the user's other files sent by linking to it.
    const real = host.realPath(path);
    const root = `${host.realPath(folder)}${sep}`.replace(sep + sep, sep);
    if (real === undefined || !real.startsWith(root) || seen.has(real)) return [];
    seen.add(real);
    const text = host.readText(real);
    if (text === undefined) return [];
    const imports = [...text.matchAll(/(?:^|\s)@(\S+)/g)].flatMap(([, name = ""]) =>
      load(resolve(dirname(path), name), folder),
    );
    return [`Project instructions from ${path}:\n\n${text}`, ...imports];
  }

  return [...host.ancestors].reverse().flatMap((folder) => {
    const rules = join(".claude", "rules");
    const ruleFiles = host.list(join(folder, rules)).map((name) => join(rules, name));
    // Claude reads the user's own `.claude` folder by itself.
    const names = folder === host.home ? ["CLAUDE.md"] : [...claudeFiles, ...ruleFiles];
    const own = names.flatMap((name) => load(join(folder, name), folder));
    return own.length > 0 ? own : load(join(folder, "AGENTS.md"), folder);
  });
}
