import { delimiter, dirname, resolve } from "node:path";
import { AnyAgentError } from "../../protocol/error.js";
import { type ResolvedEnv, runtimeSwitchFor, spelling } from "../../system/environment.js";
import type { Launch } from "../../system/launch-spec.js";
import { statSync } from "../../system/node-modules.js";
import { executablesIn, installFolders, pathFolders } from "../../system/search-path.js";
import { windowsLaunch } from "./windows/launch.js";

/** The absolute working folder. `spawn` would report a missing one as a missing program. */
export function workingFolder(cwd = "."): string {
  const path = resolve(cwd);
  let problem = "is not a folder";
  try {
    if (statSync(path).isDirectory()) return path;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    problem = code === "ENOENT" ? "does not exist" : `cannot be opened (${code})`;
  }
  throw new AnyAgentError("InvalidOptions", `The working directory (cwd) ${path} ${problem}.`, {
    option: "cwd",
  });
}

/** Adds the folder of a `node` to a PATH that has none, for `#!/usr/bin/env node`. */
function withNodeOnPath(env: ResolvedEnv, program: string): { env: ResolvedEnv; node: string } {
  const [onPath] = executablesIn(pathFolders(env), "node", env);
  if (onPath) return { env, node: onPath };
  const folders = [dirname(program), dirname(process.execPath), ...installFolders(env)];
  const [node] = executablesIn(folders, "node", env);
  if (!node) return { env, node: "node" };
  const key = spelling(env, "PATH");
  // With no PATH at all a shell searches the system's folders; ours must not take that away.
  const path = env[key] ?? (process.platform === "win32" ? "" : "/usr/local/bin:/usr/bin:/bin");
  return { env: { ...env, [key]: [path, dirname(node)].filter(Boolean).join(delimiter) }, node };
}

/** Turns a program's path and arguments into what this platform can start without a shell. */
export function prepareLaunch(wanted: Launch): Launch {
  const { command, args, cwd } = wanted;
  // Some CLIs trust PWD over the process's own directory.
  const { env, node } = withNodeOnPath({ ...wanted.env, PWD: cwd }, command);
  const launch = { command, args, env: { ...runtimeSwitchFor(command, node), ...env }, cwd };
  return process.platform === "win32" ? windowsLaunch(launch, node) : launch;
}

/** The options that every child is spawned with. */
export function spawnOptions({ cwd, env, verbatim }: Launch) {
  // In a session of its own, the child and what it starts can be told from the host's processes.
  const detached = process.platform !== "win32";
  return { cwd, env, detached, windowsHide: true, windowsVerbatimArguments: verbatim };
}

/** Explains an error from `spawn`. */
export function startFailure({ command, args }: Launch, cause: unknown): AnyAgentError {
  const { code, message } = cause as NodeJS.ErrnoException;
  const explanations: Record<string, string> = {
    ENOENT: "it, or the interpreter in its first line, is missing",
    EACCES: "permission denied",
    E2BIG: "its arguments and environment are over the system's limit",
  };
  const why = explanations[code ?? ""] ?? message;
  const reason = code === "ENOENT" ? "not-installed" : undefined;
  const argv = [command, ...args];
  return new AnyAgentError("Invocation", `Could not start ${command}: ${why}.`, { reason, argv });
}
