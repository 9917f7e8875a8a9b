import { join, resolve } from "node:path";
import type { Host } from "../../adapter/host.js";
import { ancestorsOf } from "../../adapter/kit/instructions.js";
import { orUndefined } from "../../protocol/values.js";
import { asProgramsReadIt, homeOf } from "../../system/environment.js";
import {
  existsSync,
  randomId,
  realpathSync,
  statSync,
  userInfo,
} from "../../system/node-modules.js";
import type { CliContext } from "../process/cli-context.js";
import { readExcerpts, readRows } from "./large-files.js";
import { probe, query } from "./probes.js";
import { readNames, readText } from "./small-files.js";

/** Only the native call corrects case, as CLIs do to look a folder up. Some Windows drives fail it. */
const realPath = (path: string) =>
  orUndefined(() => realpathSync.native(path)) ?? orUndefined(() => realpathSync(path));

/** What an adapter may see and do of a context. */
export function hostFor(context: CliContext): Host {
  const { cwd, env, confinement } = context;
  /** Looks at a file as the CLI would, which in a sandbox may not see it. */
  function at<T>(given: string, look: (path: string) => T): T | undefined {
    const path = confinement ? confinement.locate(resolve(cwd, given)) : resolve(cwd, given);
    return path === undefined ? undefined : look(path);
  }
  const exists = (path: string) => at(path, existsSync) ?? false;
  const locate = (path: string) => at(path, (found) => (existsSync(found) ? found : undefined));
  return {
    platform: process.platform,
    isRoot: process.getuid?.() === 0,
    home: homeOf(env),
    accountHome: () => orUndefined(() => userInfo().homedir) ?? homeOf(env),
    cwd,
    env: asProgramsReadIt(env),
    ancestors: ancestorsOf(cwd),
    readText: (path) => confinement?.textOf(resolve(cwd, path)) ?? at(path, readText),
    async readRows(path) {
      const found = locate(path);
      return found === undefined ? [] : readRows(found);
    },
    readExcerpts(path, from) {
      const found = locate(path);
      return found === undefined ? [] : readExcerpts(found, from);
    },
    list: (path) =>
      (at(path, readNames) ?? []).filter((name) => !confinement || exists(join(path, name))),
    exists,
    modifiedAt: (path) => at(path, (found) => orUndefined(() => statSync(found).mtime)),
    realPath: (path) => at(path, (found) => realPath(resolve(cwd, path)) ?? realPath(found)),
    asSeen: (path) => confinement?.asSeen(resolve(cwd, path)) ?? path,
    tempFile: (name, content) => context.files.declare(name, content),
    markerFile: (path) => context.files.declareMarker(resolve(cwd, path)),
    randomId,
    probe: (args, options) => probe(context, args, options),
    query: (options, ask) => query(context, options, ask),
  };
}
