import { copyFileSync, mkdirSync } from "node:fs";
import { Disk, parentOf } from "./disk.js";
import { asRecords, records } from "./git.js";
import type { Store } from "./store.js";

export const isRuleFile = (path: string) => path === ".gitignore" || path.endsWith("/.gitignore");

/**
 * Keeps the ignore rules as they are now, and gives a function that applies them later. An agent
 * that edits `.gitignore` must not thereby turn the user's ignored files into files that it added.
 */
export function freezeIgnoreRules(store: Store, disk: Disk, ruleFiles: string[]) {
  const frozen = new Disk(store.newPath());
  mkdirSync(frozen.root);
  const parts = store.project.prefix.split("/");
  const above = parts.map((_part, depth) => [...parts.slice(0, depth), ".gitignore"].join("/"));
  for (const path of [...above, ...ruleFiles]) {
    if (!disk.stat(path)?.isFile()) continue;
    mkdirSync(frozen.at(parentOf(path)), { recursive: true });
    copyFileSync(disk.at(path), frozen.at(path));
  }

  return async function withoutIgnored(paths: string[]): Promise<string[]> {
    if (paths.length === 0) return [];
    const output = await store.git(["check-ignore", "-z", "--stdin", "--no-index"], {
      workTree: frozen.root,
      // The dot keeps a leading colon from being read as pathspec magic.
      input: asRecords(paths.map((path) => `./${path}`)),
      accept: (exitCode) => exitCode === 1,
    });
    const ignored = new Set(records(output));
    return paths.filter((path) => !ignored.has(`./${path}`));
  };
}
