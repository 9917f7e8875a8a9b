import { existsSync, readlinkSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { ancestorsOf, orUndefined } from "@anyagent/core/internal";
import { entriesOf, isInAny, real, statOf } from "./paths.js";

/** What installs and version managers keep beside their `bin` or `shims`. */
const supporting =
  "bin lib lib64 libexec include pyvenv.cfg versions version installs plugins tools".split(" ");

const isProgram = (path: string) => {
  const stats = statOf(path);
  return stats?.isFile() === true && (stats.mode & 0o111) !== 0;
};

function installOf(folder: string, roots: string[]): string[] {
  const prefix = dirname(folder);
  if (!/^(s?bin|shims)$/.test(basename(folder)) || roots.includes(prefix)) return [];
  const toolchains = basename(prefix) === ".cargo" ? [join(prefix, "..", ".rustup")] : [];
  return [...supporting.map((name) => join(prefix, name)), ...toolchains];
}

/** The file that a link names, which may be a link too. */
const nextOf = (path: string) =>
  orUndefined(() => resolve(real(dirname(path)), readlinkSync(path)));

/** A program or script, each link on the way to it, and what it loads. `roots` stay hidden. */
export function programFiles(path: string, roots: string[]): string[] {
  if (!statOf(path)?.isFile()) return [];
  const links: string[] = [];
  for (let link: string | undefined = path; link; link = nextOf(link)) links.push(link);
  const target = real(path);
  const folders = ancestorsOf(dirname(target));
  return [
    ...links,
    ...folders.filter((folder) => basename(folder) === "node_modules").slice(-1),
    ...folders.flatMap((folder) => [join(folder, "node_modules"), join(folder, "package.json")]),
    ...installOf(dirname(target), roots),
  ].filter(existsSync);
}

/**
 * What the tools on PATH need of the hidden folders. A folder in the project is passed over, since
 * a link there could lead anywhere.
 */
export function toolFiles(pathFolders: string[], hidden: string[], project: string[]): string[] {
  return pathFolders
    .filter((folder) => isAbsolute(folder) && !isInAny(resolve(folder), project))
    .flatMap((folder) => [resolve(folder), real(folder)])
    .filter((folder) => isInAny(folder, hidden) && !isInAny(folder, project))
    .filter((folder) => !hidden.includes(real(folder)))
    .flatMap((folder) => {
      const links = entriesOf(folder).filter((entry) => entry.isSymbolicLink());
      const programs = links.map(({ name }) => join(folder, name)).filter(isProgram);
      const loaded = programs.flatMap((program) => programFiles(program, hidden));
      return [folder, ...installOf(folder, hidden), ...loaded];
    })
    .filter(existsSync);
}

/** The scripts that the user's settings name. Without its script, a guard hook would not block. */
export function scriptsNamedIn(settings: string, home: string): string[] {
  return [...settings.matchAll(/(?<![\w:/.])(~|\$HOME|\$\{HOME\})?(\/[\w.@+/-]+)/g)]
    .map(([, inHome, path = ""]) => (inHome ? join(home, path) : path))
    .filter((path) => isProgram(path) || /\.(sh|py|rb|[cm]?[jt]s)$/.test(path));
}
