import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { words } from "@anyagent/core/adapter";
import { ancestorsOf } from "@anyagent/core/internal";
import { entriesOf, isInAny, pathsOf, real, statOf, unique } from "./paths.js";
import type { Places } from "./places.js";

/** What installs and version managers keep beside their `bin` or `shims`. */
const supporting = words(
  "bin lib lib64 libexec include pyvenv.cfg versions version installs plugins tools conda-meta",
);

export const isProgram = (path: string) => {
  const stats = statOf(path);
  return stats?.isFile() === true && (stats.mode & 0o111) !== 0;
};

function installOf(folder: string, roots: string[]): string[] {
  const prefix = dirname(folder);
  if (!/^(s?bin|shims)$/.test(basename(folder)) || roots.includes(prefix)) return [];
  const toolchains = basename(prefix) === ".cargo" ? [join(prefix, "..", ".rustup")] : [];
  // In an install of its own, `share` is the program's. In `~/.local`, it is every program's data.
  const shared = basename(prefix) === ".local" ? [] : ["share"];
  return [...[...supporting, ...shared].map((name) => join(prefix, name)), ...toolchains];
}

/** The programs that a version manager's shim may start, one for each installed version. */
export function behindShim(path: string): string[] {
  if (basename(dirname(path)) !== "shims") return [];
  const root = dirname(dirname(path));
  return [...pathsOf(join(root, "installs")).flatMap(pathsOf), ...pathsOf(join(root, "versions"))]
    .map((version) => join(version, "bin", basename(path)))
    .filter(isProgram);
}

/** A program or script, and the install that it belongs to. `roots` stay hidden. */
export function programFiles(path: string, roots: string[]): string[] {
  if (!statOf(path)?.isFile()) return [];
  const target = real(path);
  const folders = ancestorsOf(dirname(target));
  return [
    path,
    ...folders.filter((folder) => basename(folder) === "node_modules").slice(-1),
    ...folders.flatMap((folder) => [join(folder, "node_modules"), join(folder, "package.json")]),
    ...installOf(dirname(target), roots),
  ].filter(existsSync);
}

/**
 * The tools on PATH, and what they need, beyond the `system` folders. A folder in the project is
 * passed over, since a link there could lead anywhere.
 */
export function toolFiles(
  pathFolders: string[],
  { hidden, project, write }: Places,
  system: string[],
): string[] {
  const writable = [...project, ...write];
  const folders = pathFolders
    .filter((folder) => isAbsolute(folder) && !isInAny(resolve(folder), writable))
    .filter((folder) => !isInAny(real(folder), writable) && !hidden.includes(real(folder)));
  return unique(folders)
    .flatMap((folder) => {
      // The system's own have thousands of links, none of which leads out.
      if (/^\/usr\/s?bin$/.test(real(folder))) return [];
      const links = entriesOf(folder).filter((entry) => entry.isSymbolicLink());
      const programs = links
        .map(({ name }) => join(folder, name))
        .filter((path) => !isInAny(real(path), system) && isProgram(path));
      const loaded = programs.flatMap((program) => programFiles(program, hidden));
      if (isInAny(real(folder), system)) return [folder, ...loaded];
      return [
        folder,
        ...installOf(resolve(folder), hidden),
        ...installOf(real(folder), hidden),
        ...loaded,
      ];
    })
    .filter(existsSync);
}

const versionNames = words(
  ".tool-versions .nvmrc .node-version .python-version .ruby-version mise.toml .mise.toml",
);

/** The files from which a version manager's shim learns what to start. */
export function versionFiles(
  { cwd, home, project }: Places,
  env: Record<string, string>,
): string[] {
  const folders = [home, ...ancestorsOf(cwd)].filter((folder) => !isInAny(folder, project));
  return [
    ...folders.flatMap((folder) => versionNames.map((name) => join(folder, name))),
    join(home, ".asdfrc"),
    join(env.XDG_CONFIG_HOME || join(home, ".config"), "mise", "config.toml"),
  ].filter(existsSync);
}
