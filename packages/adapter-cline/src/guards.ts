import { join } from "node:path";
import type { Host } from "@anyagent/core/adapter";
import { clineFolder, projectRoots, userSettings } from "./settings.js";

export const pluginDirs = [".cline/plugins"];
export const hookDirs = [".cline/hooks", ".clinerules/hooks"];

/** Something that the project has in one of these folders. */
export function firstFile(dirs: string[], host: Host): string | undefined {
  return projectRoots(host)
    .flatMap((root) => dirs.map((dir) => join(root, dir)))
    .flatMap((dir) => host.list(dir).map((name) => join(dir, name)))[0];
}

const usersFolders = (name: "Hooks" | "Plugins", host: Host) => [
  join(clineFolder(host), name.toLowerCase()),
  join(host.home, "Documents", "Cline", name),
];

/** The scripts at or under a path. `depth` ends a circle of links. */
function scripts(path: string, host: Host, depth = 8): string[] {
  if (/\.[jt]s$/.test(path)) return [path];
  const names = depth > 0 ? host.list(path).filter((name) => name !== "node_modules") : [];
  return names.flatMap((name) => scripts(join(path, name), host, depth - 1));
}

function enabledScripts(folders: string[], host: Host): string[] {
  const disabled = [userSettings("CLINE_GLOBAL_SETTINGS_PATH", host).disabledPlugins].flat();
  return folders
    .flatMap((folder) => scripts(folder, host))
    .filter((file) => !disabled.includes(file));
}

/** A script among the user's own plugins that they have not turned off. */
export const usersPlugin = (host: Host): string | undefined =>
  enabledScripts(usersFolders("Plugins", host), host)[0];

/** A plugin of the user's or the project's that looks at each call. */
export function guardPlugin(host: Host): string | undefined {
  const inProject = projectRoots(host).flatMap((root) => pluginDirs.map((dir) => join(root, dir)));
  return enabledScripts([...usersFolders("Plugins", host), ...inProject], host).find((file) =>
    host.readText(file)?.includes("beforeTool"),
  );
}

export const hasHooks = (host: Host) =>
  usersFolders("Hooks", host).some((folder) => host.list(folder).length > 0) ||
  (usersPlugin(host) ?? firstFile([...hookDirs, ...pluginDirs], host)) !== undefined;
