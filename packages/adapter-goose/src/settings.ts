import { isAbsolute, join } from "node:path";
import {
  firstFileIn,
  type Host,
  orUndefined,
  parseJson,
  type Settings,
  xdgFolder,
} from "@anyagent/core/adapter";
import { instructionNames, skillDirs } from "./manifest.js";

const xdgKinds = { config: "CONFIG", data: "DATA", state: "STATE" } as const;

const absolute = (path = "") => (isAbsolute(path) ? path : undefined);

export function folderOf(host: Host, kind: "config" | "data" | "state"): string {
  const { env, home, platform } = host;
  const root = absolute(env.GOOSE_PATH_ROOT);
  if (root) return join(root, kind);
  if (platform === "win32") {
    const roaming = env.APPDATA ?? join(home, "AppData", "Roaming");
    return join(roaming, "Block", "goose", kind === "config" ? kind : "data");
  }
  return xdgFolder(host, xdgKinds[kind], "goose");
}

export const configFolder = (host: Host) => folderOf(host, "config");

/** The files with the hooks of the plugins in a home or a project. */
export function hookFilesIn(root: string, host: Host): string[] {
  const plugins = join(root, ".agents", "plugins");
  return host.list(plugins).map((name) => join(plugins, name, "hooks", "hooks.json"));
}

/** The logs of the last two days, oldest first. Each is named for the second when goose started. */
export function recentLogs(host: Host): string[] {
  const folder = join(folderOf(host, "state"), "logs", "cli");
  // goose writes no log to a folder that is closed to it.
  const inside = (path: string) =>
    (orUndefined(() => host.list(path)) ?? []).sort().map((name) => join(path, name));
  return inside(folder).slice(-2).flatMap(inside);
}

/** The user's own instructions, which goose can only turn off along with the project's. */
export function usersInstructions(host: Host): string[] {
  const chosen = parseJson(host.env.CONTEXT_FILE_NAMES ?? "");
  const names = Array.isArray(chosen) ? chosen.map(String) : instructionNames;
  return [
    ...names.map((name) => join(configFolder(host), name)),
    ...(names.includes("AGENTS.md") ? [join(host.home, ".agents", "AGENTS.md")] : []),
  ].flatMap((path) => host.readText(path) ?? []);
}

/** The folders of a project that each extension tells the model about. */
const projectSources = {
  skills: skillDirs,
  summon: [
    ".goose/recipes",
    ".agents/recipes",
    ".goose/agents",
    ".claude/agents",
    ".agents/agents",
  ],
};

/** The extensions that would load something from a project that is not trusted. */
export function extensionsLoadingProject({ trustProject }: Settings, host: Host): string[] {
  if (trustProject) return [];
  const folders = host.ancestors.filter((folder) => folder !== host.home);
  return Object.entries(projectSources).flatMap(([name, dirs]) =>
    firstFileIn(
      host,
      folders.flatMap((folder) => dirs.map((dir) => join(folder, dir))),
    ) ||
    (name === "summon" && hasRecipe(host))
      ? [name]
      : [],
  );
}

/** goose also takes any YAML or JSON file in `cwd` for a recipe, if it can read a recipe's fields there. */
const hasRecipe = (host: Host) =>
  host
    .list(host.cwd)
    .filter((name) => /\.(ya?ml|json)$/i.test(name))
    .some((name) => /\btitle\b|\\[xuU]/.test(orUndefined(() => host.readText(name)) ?? ""));
