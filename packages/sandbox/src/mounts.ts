import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import {
  ancestorsOf,
  executablesIn,
  homeOf,
  pathFolders,
  type SandboxOrder,
  unsupported,
} from "@anyagent/core/internal";
import { borrowedObjects, gitSettings } from "./git.js";
import { isInAny, isInside, isLink, real, statOf, unique } from "./paths.js";
import { needsFile } from "./placeholders.js";
import { hasWildcard, outermost, type Places } from "./places.js";
import type { Ignoring } from "./policy.js";
import type { PrivateHome } from "./private-home.js";
import { homeSettings, protectedPaths } from "./protected.js";
import type { System } from "./system.js";
import { programFiles, scriptsNamedIn, toolFiles } from "./tools.js";
import { certificateVariables } from "./variables.js";

/** What the sandbox's disk is made of, beyond its own temporary files. */
export interface Mounts {
  readable: string[];
  writable: string[];
  protected: string[];
  unheld: string[];
  settings: string[];
  ignoring: Ignoring;
  gitConfig: string;
}

/** The programs of the run's MCP servers, and the scripts that those are given. */
function serverPrograms({ mcp, env, cwd }: SandboxOrder): string[] {
  return Object.values(mcp).flatMap((server) => {
    if ("url" in server) return [];
    const { command, args = [] } = server;
    const [onPath] =
      basename(command) === command ? executablesIn(pathFolders(env), command, env) : [];
    return [onPath ?? resolve(cwd, command), ...args.filter(isAbsolute)];
  });
}

/** Nothing can be mounted on a link, so a command could put a folder of its own in that place. */
function refuseLinks(paths: string[], writable: string[]): void {
  const isLoose = (path: string) =>
    isLink(path) && isInAny(dirname(path), writable) && !isInAny(dirname(path), paths);
  const link = paths.flatMap((path) => [path, dirname(path)]).find(isLoose);
  if (!link) return;
  throw unsupported(
    `A sandbox cannot protect ${link}, because it is a link. Put the real thing there, or leave its folder out of "sandbox.write".`,
  );
}

/** Files that the CLI would add to its own folders in the project, and cannot where those are read-only. */
function expectedFiles({ footprint }: SandboxOrder, { cwd, project, write }: Places): string[] {
  const names = footprint.projectSettings?.filter(needsFile);
  return ancestorsOf(cwd)
    .filter((folder) => isInAny(folder, project))
    .flatMap((folder) => names?.map((name) => join(folder, name)) ?? [])
    .filter((path) => (existsSync(dirname(path)) || isInAny(path, write)) && real(path) === path);
}

/** Reads the disk for all that the rules leave unsaid: tools, git's folders, and settings to protect. */
export function mountsFor(
  order: SandboxOrder,
  places: Places,
  home: PrivateHome,
  system: System,
): Mounts {
  const { env, footprint } = order;
  const { cwd, hidden, repository, read, write } = places;
  const { root = cwd, gitDirs = [] } = repository ?? {};
  const { HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_CONFIG_NOSYSTEM } = env;
  const gitEnv = {
    PATH: system.path,
    HOME,
    XDG_CONFIG_HOME,
    GIT_CONFIG_GLOBAL,
    GIT_CONFIG_NOSYSTEM,
  };
  const git = gitSettings(root, homeOf(env), gitEnv);
  const gitFolder = join(XDG_CONFIG_HOME || join(homeOf(env), ".config"), "git");

  const project = [...places.project, ...write];
  const scripts = [...home.copies.values(), ...home.hookTexts].flatMap((text) =>
    scriptsNamedIn(text, homeOf(env)),
  );
  const programs = [...serverPrograms(order), ...scripts].filter((path) => !isInAny(path, project));
  const launcherFiles = [
    ...[dirname(system.launcher), real(system.node)],
    ...programFiles(system.launcher, hidden).filter((path) => path.endsWith("node_modules")),
  ];
  const needed = [
    ...[
      ...places.project,
      ...read,
      ...gitDirs,
      ...home.linkedSettings,
      ...home.linkTargets,
      ...git.readable,
    ],
    ...gitDirs.flatMap((gitDir) => borrowedObjects(join(gitDir, "objects"))),
    ...["ignore", "attributes"].map((name) => join(gitFolder, name)),
    ...certificateVariables.flatMap((name) => env[name] || []),
    ...toolFiles([...pathFolders(env), ...system.path.split(":")], hidden, project),
    ...programs.flatMap((path) => programFiles(path, hidden)),
    // The runtime's own helper runs inside.
    ...launcherFiles,
  ];

  const mayCommit = isInAny(cwd, write);
  const writable = outermost([...write, ...(mayCommit ? gitDirs : [])]);
  const folders = unique(write.length > 0 ? [cwd, root, ...write] : []).filter((folder) =>
    statOf(folder)?.isDirectory(),
  );
  const [excludeFile] = gitDirs.slice(-1).map((gitDir) => join(gitDir, "info", "exclude"));
  const guarded = [
    ...protectedPaths(folders, gitDirs, footprint.projectSettings ?? []),
    ...homeSettings.map((name) => real(join(homeOf(env), name))),
    ...git.includes,
    ...git.hookFolders,
    // It starts outside again for the next process, also where the project has AnyAgent installed.
    ...launcherFiles,
    // The launcher writes to it.
    ...(excludeFile ? [excludeFile] : []),
    ...[...home.linkedSettings, ...home.copies.keys()].map(real),
  ].filter((path) => !hasWildcard(path));
  // A CLI may keep worktrees in its own folder, and a project there can still be worked on.
  const inside = write.find((folder) =>
    guarded.some(
      (path) =>
        isInside(folder, path) && !(isInside(cwd, path) && isInside(folder, root) && root !== path),
    ),
  );
  if (inside) {
    throw unsupported(
      `A sandbox never writes in ${inside}, whose content would later run outside it.`,
    );
  }
  const atRisk = unique(guarded).filter((path) => isInAny(path, writable));
  const expected = expectedFiles(order, places);
  const dotGits = repository ? ancestorsOf(cwd).map((folder) => join(folder, ".git")) : [];
  const unheld = (process.platform === "linux" ? [...dotGits, ...git.includes] : []).filter(
    (path) => atRisk.includes(path) && !existsSync(path) && folders.includes(dirname(path)),
  );
  refuseLinks(atRisk, writable);
  return {
    readable: readableOf(needed),
    writable: [...writable, ...home.writable],
    protected: unique([...atRisk, ...expected]).filter((path) => !unheld.includes(path)),
    unheld,
    settings: [...home.linkedSettings.map(real), ...expected],
    ignoring: { root, excludeFile },
    gitConfig: git.essentials,
  };
}

/** Each path, by its own name and by its real one. */
export const readableOf = (paths: string[]) =>
  outermost(paths.filter(existsSync).flatMap((path) => [resolve(path), real(path)])).filter(
    (path) => !hasWildcard(path),
  );
