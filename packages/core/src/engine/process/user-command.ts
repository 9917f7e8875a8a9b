import { checkValues } from "../../protocol/check-options.js";
import { AnyAgentError } from "../../protocol/error.js";
import { limits } from "../../protocol/limits.js";
import type { Command } from "../../protocol/option-values.js";
import type { CommandOptions } from "../../protocol/options.js";
import { invalid } from "../../protocol/refusals.js";
import * as types from "../../protocol/value-types.js";
import { environmentFor } from "../../system/environment.js";
import { signalNumber } from "../../system/node-modules.js";
import { redactor } from "../secrets/secrets.js";
import { type Ending, type ProgramOptions, supervise, whyStopped } from "./command.js";
import { requireSandbox, rulesOf } from "./confinement.js";
import { workingFolder } from "./launch.js";
import { TempFiles } from "./temp-files.js";

/** How a command ended. */
export interface CommandOutput {
  /** If a signal ended it, 128 plus the signal's number, as in a shell. */
  exitCode: number;
  stdout: string;
  stderr: string;
}

/** With nothing of any agent's, and no way to a model. What the sandbox blocked is told at the end of `stderr`. */
async function inSandbox(
  { sandbox, ...options }: CommandOptions,
  run: (options: ProgramOptions) => Promise<Ending>,
): Promise<Ending> {
  if (!sandbox) return run(options);
  const confinement = requireSandbox().confine({
    rules: { ...rulesOf(sandbox), providers: undefined },
    cwd: workingFolder(options.cwd),
    env: environmentFor(options),
    givenEnv: options.env ?? {},
    files: new TempFiles(),
    footprint: {},
    mcp: {},
  });
  let warnings = "";
  let breach: string | undefined;
  confinement.listener = {
    warn: (message) => {
      warnings += `${message}\n`;
    },
    stop: (message) => {
      breach ??= message;
    },
  };
  let ending: Ending;
  try {
    ending = await run({ ...options, env: confinement.env, inheritEnv: false, confinement });
    for (const text of [ending.stdout, ending.stderr]) confinement.explain(text);
  } finally {
    confinement.release();
  }
  if (breach) throw new AnyAgentError("Invocation", `${breach}\n${warnings}`.trim());
  return { ...ending, stderr: ending.stderr + warnings };
}

/** Takes a command of the caller's to its end, whatever that is. `tail` holds only so much of each pipe. */
export async function finishCommand(
  [program = "", ...args]: Command,
  options: CommandOptions,
  tail?: number,
) {
  checkValues(options, "command");
  const ending = await inSandbox(options, (own) => supervise(program, args, { ...own, tail }));
  return { ...ending, exitCode: ending.exitCode ?? 128 + signalNumber(ending.signal ?? "SIGKILL") };
}

export async function runCommand(
  command: Command,
  options: CommandOptions,
): Promise<CommandOutput> {
  if (!types.command.accepts(command))
    throw invalid(`runCommand() takes ${types.command.expected}. No shell is involved.`);
  const { exitCode, stdout, stderr, stoppedFor } = await finishCommand(command, options);
  if (!stoppedFor) return { exitCode, stdout, stderr };
  const hide = redactor(environmentFor(options));
  const isLate = stoppedFor === "time";
  const advice = isLate ? 'Raise "timeoutMs".' : "Have it write to a file.";
  const message = `${whyStopped(command[0] ?? "", stoppedFor, options)} ${advice}`;
  throw new AnyAgentError("Invocation", message, {
    reason: "limit",
    option: isLate ? "timeoutMs" : undefined,
    advice,
    argv: command.map(hide),
    stderr: hide(stderr).slice(-limits.stderrTail),
    partial: { text: isLate ? hide(stdout) : "" },
  });
}
