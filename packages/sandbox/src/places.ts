import { existsSync } from "node:fs";
import { homedir, tmpdir, userInfo } from "node:os";
import { isAbsolute } from "node:path";
import { homeOf, keptRoots, pathFolders, type SandboxRequest } from "@anyagent/core/internal";
import { orUndefined } from "@anyagent/core/protocol";
import { type Repository, repositoryOf } from "./git/repository.js";
import { storesOf } from "./history.js";
import { expand, isInside, real, statOf, unique } from "./paths.js";
import { cannotConfine, invalidRule } from "./refusals.js";
import { trustedFolders } from "./system.js";

/** What a run's rules mean on this disk. Its paths are real. */
export interface Places {
  cwd: string;
  /** As the environment names it. */
  home: string;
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
  /** The repository's git folders can be written. */
  mayCommit: boolean;
}

/** The folders on the run's PATH that the agent cannot write to. */
export const trustedPath = ({ env }: SandboxRequest, { project, write }: Places) =>
  trustedFolders(pathFolders(env), [...project, ...write]);

function hiddenFolders({ env, footprint }: SandboxRequest): string[] {
  const homes = [homeOf(env), homedir(), orUndefined(() => userInfo().homedir)];
  const moved = Object.keys(env).filter((name) => /^XDG_(\w+_HOME|RUNTIME_DIR)$/.test(name));
  // The temporary folders hold other runs' secrets.
  const folders = [...homes, ...moved.map((name) => env[name]), "/tmp", tmpdir(), env.TMPDIR];
  const all = [...folders, storesOf(env), ...keptRoots(), ...(footprint.folders ?? [])]
    .flatMap((folder) => (folder && isAbsolute(folder) ? real(folder) : []))
    .filter((folder) => folder !== "/");
  return unique(all);
}

export function placesFor(request: SandboxRequest): Places {
  const cwd = real(request.cwd);
  const hidden = hiddenFolders(request);
  const home = homeOf(request.env);
  const absolute = (path: string) => expand(path, cwd, home);
  const repository = repositoryOf(cwd, hidden);
  const project = repository?.root ?? cwd;
  function placeOf(given: string): string {
    const path = absolute(given);
    if (!isInside(path, project) || isInside(real(path), project)) return real(path);
    throw invalidRule(
      `"sandbox" names ${given}, which links out of the project. Name ${real(path)} if you mean that.`,
    );
  }
  const { read = [], write = ["."] } = {
    ...request.rules,
    ...(request.isQuestion && { write: [] }),
  };
  const hasProject = !request.isQuestion || !hidden.some((each) => isInside(each, cwd));
  const places = {
    ...{ cwd, home, hidden, repository, named: [...read, ...write].map(absolute) },
    project: hasProject ? [project] : [],
    read: read.map(placeOf).filter(existsSync),
    write: write.map(placeOf),
    mayCommit:
      request.rules.git === "write" && write.some((path) => isInside(placeOf(path), project)),
  };
  for (const folder of [...(hasProject ? [cwd] : []), ...places.write]) {
    const held = hidden.find((each) => isInside(each, folder));
    if (!held) continue;
    const what = folder === cwd ? "work in" : "write in";
    throw cannotConfine(
      `A sandbox cannot ${what} ${folder}, since it must hide ${held}. Choose a folder further down.`,
    );
  }
  const file = places.write.find((path) => statOf(path)?.isFile());
  if (file) throw invalidRule(`"sandbox.write" takes folders, and ${file} is a file.`);
  return places;
}
