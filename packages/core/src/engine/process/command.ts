import { basename, resolve } from "node:path";
import type { Readable } from "node:stream";
import type { CommandResult, ProbeOptions } from "../../adapter/host.js";
import { onAbort, throwIfAborted, unlessAborted } from "../../async/abort.js";
import { seconds } from "../../async/timing.js";
import { AnyAgentError } from "../../protocol/error.js";
import { limits } from "../../protocol/limits.js";
import { environmentFor, type ResolvedEnv } from "../../system/environment.js";
import { closeSync, openSync, readFileSync } from "../../system/node-modules.js";
import {
  executablesIn,
  fileNames,
  installFolders,
  isExecutable,
  pathFolders,
} from "../../system/search-path.js";
import { publishProcess } from "../observe/process.js";
import { redactor } from "../secrets/secrets.js";
import { type Confinement, wrapped } from "./confinement.js";
import { finishOutput } from "./exit.js";
import { prepareLaunch, workingFolder } from "./launch.js";
import { startChild } from "./start-child.js";
import { TempFiles } from "./temp-files.js";
import { ProcessTree } from "./tree.js";
import { readyToContain } from "./windows/jobs.js";

/** Options for {@link runToEnd}. */
export interface ProgramOptions extends ProbeOptions {
  cwd?: string;
  /** `false` starts from an empty environment. */
  inheritEnv?: boolean;
  /** How `input` and the output are coded. `latin1` keeps every byte. Default: `utf8`. */
  encoding?: "utf8" | "latin1";
  /** Past it, the command fails with reason `stalled`. Default: none. */
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Told of each piece of stdout and stderr as it comes. */
  onOutput?(text: string): void;
  /** Holds only about this many characters from the end of each pipe. */
  tail?: number;
  /** The sandbox to run in. */
  confinement?: Confinement;
}

/** All that is known of a program that has ended. */
export interface Ending extends CommandResult {
  signal?: NodeJS.Signals;
  /** The limit for which we ended it. */
  stoppedFor?: "time" | "size";
}

export function findProgram(command: string, cwd: string, env: ResolvedEnv): string | undefined {
  const [path] =
    basename(command) === command
      ? executablesIn([...pathFolders(env), ...installFolders(env)], command, env)
      : fileNames(resolve(cwd, command), env).filter(isExecutable);
  return path;
}

/** Gathers a pipe's text, and calls `onText` with all of it so far. */
function gather(
  pipe: Readable | null,
  { encoding = "utf8", tail = Number.POSITIVE_INFINITY }: ProgramOptions,
  onText: (text: string) => void,
) {
  const output = { text: "" };
  pipe?.setEncoding(encoding).on("data", (chunk: string) => {
    if (output.text.length <= limits.lineLength) output.text += chunk;
    if (output.text.length > 2 * tail) output.text = output.text.slice(-tail);
    onText(output.text);
  });
  return output;
}

export function whyStopped(
  program: string,
  limit: NonNullable<Ending["stoppedFor"]>,
  { timeoutMs = 0 }: { timeoutMs?: number },
): string {
  const problem =
    limit === "time"
      ? `did not finish in ${seconds(timeoutMs)}`
      : `printed over ${limits.lineLength} characters`;
  return `${basename(program)} ${problem}, and was stopped.`;
}

/**
 * Runs a program to its end, with no shell, under the same supervision as an agent: nothing that
 * it starts outlives it, an abort, or the host. A non-zero exit is a result, not an error.
 */
export async function runToEnd(
  command: string,
  args: readonly string[],
  options: ProgramOptions = {},
): Promise<CommandResult> {
  const run = options.viaFile ? superviseViaFile : supervise;
  const { stdout, stderr, exitCode, stoppedFor } = await run(command, args, options);
  if (!stoppedFor) return { stdout, stderr, exitCode };
  throw new AnyAgentError("Invocation", whyStopped(command, stoppedFor, options), {
    reason: stoppedFor === "time" ? "stalled" : undefined,
    argv: [command, ...args],
    stderr: redactor(environmentFor(options))(stderr).slice(-limits.stderrTail),
  });
}

async function superviseViaFile(command: string, args: readonly string[], options: ProgramOptions) {
  const files = new TempFiles();
  const path = files.declare("stdout", "");
  files.write();
  const file = openSync(path, "w");
  try {
    const result = await supervise(command, args, options, file);
    return { ...result, stdout: readFileSync(path, options.encoding ?? "utf8") };
  } finally {
    closeSync(file);
    files.remove();
  }
}

export async function supervise(
  command: string,
  args: readonly string[],
  options: ProgramOptions,
  stdoutFile?: number,
): Promise<Ending> {
  const { input, until, timeoutMs, signal, onOutput, encoding = "utf8" } = options;
  const preparing = readyToContain();
  if (preparing) await (signal ? unlessAborted(signal, preparing) : preparing);
  throwIfAborted(signal);
  const tree = new ProcessTree();
  const cwd = workingFolder(options.cwd);
  const env = { ...environmentFor(options), ...tree.env };
  const path = findProgram(command, cwd, env);
  if (!path) {
    const advice = "Install it, or add it to PATH.";
    const message = `The command "${command}" was not found. ${advice}`;
    throw new AnyAgentError("Invocation", message, { reason: "not-installed", advice });
  }
  const bare = prepareLaunch({ command: path, args: [...args], env, cwd });
  const launch = wrapped(bare, tree.env, options.confinement);
  options.confinement?.prepare();
  const { child, exited } = startChild(launch, tree, "pipe", stdoutFile);
  publishProcess(child, launch, exited);

  let stoppedFor: Ending["stoppedFor"];
  const stop = (limit?: typeof stoppedFor) => {
    stoppedFor ??= limit;
    void tree.end();
  };
  const checkSize = (text: string) => {
    if (text.length > limits.lineLength) stop("size");
  };
  const stderr = gather(child.stderr, options, checkSize);
  const stdout = gather(child.stdout, options, (text) =>
    until?.(text) ? stop() : checkSize(text),
  );
  for (const pipe of onOutput ? [child.stdout, child.stderr] : [])
    pipe?.on("data", (text: string) => onOutput?.(text));
  const timer = timeoutMs === undefined ? undefined : setTimeout(() => stop("time"), timeoutMs);
  const stopListening = onAbort(signal, () => stop());
  if (input !== undefined) child.stdin?.write(input, encoding);
  if (!until) child.stdin?.end();

  await exited.finally(() => {
    clearTimeout(timer);
    stopListening();
  });
  await finishOutput(child, tree);
  child.stdin?.destroy();
  throwIfAborted(signal);
  return {
    stdout: stdout.text,
    stderr: stderr.text,
    exitCode: child.exitCode ?? undefined,
    signal: child.signalCode ?? undefined,
    stoppedFor,
  };
}
