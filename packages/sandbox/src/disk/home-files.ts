// The settings that make everyday tools work in a new home as they do in the user's.
import { dirname, join } from "node:path";
import { formatConfig } from "../git/config.js";
import { inCheckout } from "../git/repository.js";
import type { GitSettings } from "../git/settings.js";
import { textAt } from "../paths.js";
import type { Places } from "../places.js";

type Env = Record<string, string>;

/**
 * The store that the project's packages came from, or that pnpm would choose outside. The sandbox has an
 * empty one at that path, since pnpm refuses any other, and would put a store of its own in the project.
 */
export function pnpmStore({ home, project }: Places, env: Env): string {
  const text = textAt(join(project[0] ?? home, "node_modules", ".modules.yaml"), 64 * 1024 * 1024);
  const saved = /^\s*"?storeDir"?: *["']?(\/[^\n"']+)\/v\d+["']?,?$/m.exec(text ?? "")?.[1];
  const data = env.PNPM_HOME || join(env.XDG_DATA_HOME || join(home, ".local", "share"), "pnpm");
  return saved ?? join(data, "store");
}

export function pnpmFiles({ home }: Places, env: Env, store: string): [string, string][] {
  const folder = join(env.XDG_CONFIG_HOME || join(home, ".config"), "pnpm");
  return [
    [join(folder, "rc"), `store-dir=${JSON.stringify(store)}\n`],
    [join(folder, "config.yaml"), `storeDir: ${JSON.stringify(store)}\n`],
  ];
}

interface GitOptions {
  /** The file to which git reports its errors. */
  inbox: string;
  /** The guarded paths, which git could not remove. */
  guarded: string[];
  /** The path by which the sandbox knows a private file. */
  asSeen(path: string): string;
}

/** The user's global git settings, and ours after them. */
export function gitFiles(
  { home, repository, mayCommit }: Places,
  { global, excludesFile }: GitSettings,
  { inbox, guarded, asSeen }: GitOptions,
): [string, string][] {
  const root = repository?.root ?? home;
  const patterns = inCheckout(root, guarded).map((path) =>
    path.slice(root.length).replace(/[\\*?[ ]/g, "\\$&"),
  );
  const ownExcludes = join(home, ".cache", "anyagent", "git-excludes");
  const ours = {
    // So that a warning can name the rule, wherever a command sends its errors.
    "trace2.normaltarget": inbox,
    "trace2.normalbrief": "true",
    // Git would write to its config, after it had changed the files.
    ...(mayCommit && { "branch.autosetupmerge": "false" }),
    // Or `stash -u` and `clean` would stop half-way.
    ...(mayCommit && patterns.length > 0 && { "core.excludesfile": asSeen(ownExcludes) }),
    // LFS writes there even for a diff.
    ...(!mayCommit && repository && { "lfs.storage": asSeen(join(dirname(ownExcludes), "lfs")) }),
  };
  const entries = Object.entries(ours).map(([name, value]) => ({ name, value }));
  return [
    [join(home, ".gitconfig"), formatConfig([...global, ...entries])],
    [ownExcludes, [textAt(excludesFile) ?? "", ...patterns, ""].join("\n")],
  ];
}
