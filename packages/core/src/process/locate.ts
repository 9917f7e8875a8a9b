import { basename, resolve } from "node:path";
import type { AdapterMeta } from "../contract/adapter.js";
import { runCommand } from "./command.js";
import type { ResolvedEnv } from "./environment.js";
import {
  executablesIn,
  fileNames,
  installFolders,
  isExecutable,
  pathFolders,
} from "./search-path.js";

interface Choice {
  /** The caller's own executable. A relative path starts from the host's folder. */
  bin?: string;
  /** Where an adapter's relative path starts from, as a command's does. */
  cwd?: string;
}

interface Candidate {
  path: string;
  /** What `--help` must show, when other programs go by this name too. */
  helpMark?: string;
}

/** Where an agent's CLI may be, best first: each name on PATH, then in the install folders. */
export function* candidates(
  meta: AdapterMeta,
  env: ResolvedEnv,
  { bin, cwd = "." }: Choice,
): Generator<Candidate> {
  // `inheritEnv: false` hides the host's PATH from the CLI, not the CLI from us.
  const onPath = pathFolders(env).length > 0 ? pathFolders(env) : pathFolders(process.env);
  for (const name of bin === undefined ? meta.bin : [bin]) {
    if (basename(name) !== name) {
      const path = fileNames(resolve(bin === undefined ? cwd : ".", name), env).find(isExecutable);
      if (path) yield { path };
      continue;
    }
    const helpMark = bin === undefined ? meta.ambiguous?.[name] : undefined;
    for (const path of executablesIn(onPath, name, env)) yield { path, helpMark };
    const folders = installFolders(env, meta.installDirs);
    for (const path of executablesIn(folders, name, env)) yield { path, helpMark };
  }
}

/** The CLI's path. It starts a process only to tell apart programs that share a name. */
export async function locate(meta: AdapterMeta, env: ResolvedEnv, choice: Choice = {}) {
  for (const { path, helpMark } of candidates(meta, env, choice)) {
    if (helpMark === undefined) return path;
    const options = { env, inheritEnv: false, timeoutMs: 10_000 };
    const help = await runCommand(path, ["--help"], options).catch(() => undefined);
    if (help && (help.stdout + help.stderr).includes(helpMark)) return path;
  }
  return undefined;
}
