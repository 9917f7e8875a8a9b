import { basename, resolve } from "node:path";
import { onAbort, throwIfAborted } from "../async/abort.js";
import { seconds } from "../async/timing.js";
import type { CommandResult, ProbeOptions } from "../contract/host.js";
import { limits } from "../contract/limits.js";
import { AnyAgentError } from "../errors/error.js";
import { redactor } from "../secrets/secrets.js";
import { environmentFor, type ResolvedEnv } from "./environment.js";
import { finishOutput } from "./exit.js";
import { prepareLaunch, spawnOptions, startFailure, workingFolder } from "./launch.js";
import {
  executablesIn,
  fileNames,
  installFolders,
  isExecutable,
  pathFolders,
} from "./search-path.js";
import { ProcessTree } from "./tree.js";

/** Options for {@link runCommand}. */
export interface CommandOptions extends ProbeOptions {
  cwd?: string;
  /** `false` starts from an empty environment. */
  inheritEnv?: boolean;
  /** How `input` and the output are coded. `latin1` keeps every byte. Default: `utf8`. */
  encoding?: "utf8" | "latin1";
  /** Past it, the command fails with reason `stalled`. Default: none. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

function findProgram(command: string, cwd: string, env: ResolvedEnv): string {
  const [path] =
    basename(command) === command
      ? executablesIn([...pathFolders(env), ...installFolders(env)], command, env)
      : fileNames(resolve(cwd, command), env).filter(isExecutable);
  if (path) return path;
  const message = `The command "${command}" was not found. Install it, or add it to PATH.`;
  throw new AnyAgentError("Invocation", message, { reason: "not-installed" });
}

/**
 * Runs a program to its end, with no shell, under the same supervision as an agent: nothing that
 * it starts outlives it, an abort, or the host. A non-zero exit is a result, not an error.
 */
export async function runCommand(
  command: string,
  args: readonly string[],
  options: CommandOptions = {},
): Promise<CommandResult> {
  const { execa } = await import("execa");
  const { input, until, timeoutMs, signal, encoding = "utf8" } = options;
  throwIfAborted(signal);
  const tree = new ProcessTree();
  const cwd = workingFolder(options.cwd);
  const env = { ...environmentFor(options), ...tree.env };
  const path = findProgram(command, cwd, env);
  const launch = prepareLaunch({ command: path, args: [...args], env, cwd });
  const child = execa(launch.command, launch.args, {
    ...spawnOptions(launch),
    extendEnv: false,
    // execa's own clean-up installs signal handlers in the host.
    cleanup: false,
    reject: false,
    stripFinalNewline: false,
    maxBuffer: limits.lineLength,
    encoding,
  });
  tree.plant(child);

  let timedOut = false;
  const stop = () => void tree.end();
  const onTimeout = () => {
    timedOut = true;
    stop();
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(onTimeout, timeoutMs);
  const stopListening = onAbort(signal, stop);
  child.once("exit", () => void finishOutput(child, tree));
  child.stdin.on("error", () => {});
  if (input !== undefined) child.stdin.write(input, encoding);
  if (until) {
    const chunks: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      if (until(Buffer.concat(chunks).toString(encoding))) stop();
    });
  } else child.stdin.end();

  const result = await child;
  clearTimeout(timer);
  stopListening();
  await tree.end();
  throwIfAborted(signal);
  if (child.pid === undefined) throw startFailure(launch, result.cause);
  if (!timedOut && !result.isMaxBuffer) {
    return { stdout: result.stdout, stderr: result.stderr, exitCode: result.exitCode };
  }
  const problem = timedOut ? `did not finish in ${seconds(timeoutMs ?? 0)}` : "printed too much";
  throw new AnyAgentError("Invocation", `${basename(command)} ${problem}, and was stopped.`, {
    reason: timedOut ? "stalled" : undefined,
    argv: [launch.command, ...launch.args],
    stderr: redactor(env)(result.stderr).slice(-limits.stderrTail),
  });
}
