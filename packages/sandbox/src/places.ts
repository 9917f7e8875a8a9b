import { existsSync } from "node:fs";
import { homedir, tmpdir, userInfo } from "node:os";
import { isAbsolute, resolve } from "node:path";
import {
  homeOf,
  invalid,
  orUndefined,
  type SandboxOrder,
  unsupported,
} from "@anyagent/core/internal";
import { type Repository, repositoryOf } from "./git.js";
import { isInAny, isInside, real, statOf, unique } from "./paths.js";
import { storesOf } from "./private-home.js";

/** What a run's rules mean on this disk. Every path is real. */
export interface Places {
  cwd: string;
  /** Folders of which nothing is seen, unless it is named. */
  hidden: string[];
  repository?: Repository;
  /** The repository's root, or else `cwd`. A question that is asked in the home has none. */
  project: string[];
  /** The caller's `read`. */
  read: string[];
  /** The caller's `write`. */
  write: string[];
  /** The caller's paths as they were named, before their links were resolved. */
  named: string[];
}

function hiddenFolders({ env, footprint }: SandboxOrder): string[] {
  const homes = [homeOf(env), homedir(), orUndefined(() => userInfo().homedir)];
  const moved = Object.keys(env).filter((name) => /^XDG_(\w+_HOME|RUNTIME_DIR)$/.test(name));
  // The temporary folders hold other runs' secrets.
  const folders = [...homes, ...moved.map((name) => env[name]), "/tmp", tmpdir(), env.TMPDIR];
  const all = [...folders, storesOf(env), ...(footprint.folders ?? [])]
    .flatMap((folder) => (folder && isAbsolute(folder) ? real(folder) : []))
    .filter((folder) => folder !== "/");
  return unique(all);
}

export function placesFor(order: SandboxOrder): Places {
  const cwd = real(order.cwd);
  const hidden = hiddenFolders(order);
  const absolute = (path: string) =>
    resolve(
      cwd,
      path.replace(/^~(?=$|\/)/, () => homeOf(order.env)),
    );
  const repository = repositoryOf(cwd, hidden);
  const project = repository?.root ?? cwd;
  function placeOf(given: string): string {
    const path = absolute(given);
    if (!isInside(path, project) || isInside(real(path), project)) return real(path);
    throw invalid(
      `"sandbox" names ${given}, which links out of the project. Name ${real(path)} if you mean that.`,
    );
  }
  const { read = [], write = ["."] } = { ...order.rules, ...(order.isQuestion && { write: [] }) };
  const hasProject = !order.isQuestion || !hidden.some((each) => isInside(each, cwd));
  const places = {
    ...{ cwd, hidden, repository, named: [...read, ...write].map(absolute) },
    project: hasProject ? [project] : [],
    read: read.map(placeOf).filter(existsSync),
    write: write.map(placeOf),
  };
  for (const folder of [...(hasProject ? [cwd] : []), ...places.write]) {
    const held = hidden.find((each) => isInside(each, folder));
    if (!held) continue;
    const what = folder === cwd ? "work in" : "write in";
    throw unsupported(
      `A sandbox cannot ${what} ${folder}, since it must hide ${held}. Choose a folder further down.`,
    );
  }
  const file = places.write.find((path) => statOf(path)?.isFile());
  if (file) throw invalid(`"sandbox.write" takes folders, and ${file} is a file.`);
  const withWildcard = [...hidden, ...places.project, ...places.read, ...places.write].find(
    hasWildcard,
  );
  if (withWildcard) {
    throw unsupported(
      `A sandbox cannot have a rule for ${withWildcard}, whose name has *, ? or [ ].`,
    );
  }
  return places;
}

/** The runtime would take such a path for a pattern, and leave it out. */
export const hasWildcard = (path: string) => /[*?[\]]/.test(path);

/** Those of the paths that no other one holds. */
export function outermost(paths: string[]): string[] {
  const kept: string[] = [];
  for (const path of unique(paths).sort((a, b) => a.length - b.length)) {
    if (!isInAny(path, kept)) kept.push(path);
  }
  return kept;
}
