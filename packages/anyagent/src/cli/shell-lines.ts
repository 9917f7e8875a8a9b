import type { Command, RunOptions } from "@anyagent/core";
import { runToEnd, shellCommand } from "@anyagent/core/internal";
import { invalid } from "@anyagent/core/protocol";

/** A command line that the user typed, for their own shell. */
export function throughShell(line: string | undefined): Command | undefined {
  return line === undefined ? undefined : shellCommand(line);
}

/** A command as it was typed. */
export const asTyped = (command: Command) => command.at(-1) ?? "";

/** The program of a line that is sure to fail without it: no `;` or `|` gives it another ending. */
const neededProgram = (line: string) => /^\s*([\w./][\w./@+-]*)([ \t][^;|\n()]*)?$/.exec(line)?.[1];

/** The program that a line cannot do without, if the shell does not find it in `cwd`. */
async function missingProgram(line: string, { cwd, env, inheritEnv, sandbox }: RunOptions) {
  const program = neededProgram(line);
  // cmd.exe cannot be asked what it would run.
  if (program === undefined || process.platform === "win32") return undefined;
  // Only the shell knows its builtins and how it reads PATH, but it takes any path that exists.
  const isPath = program.includes("/");
  const question = isPath ? `test -f ${program} && test -x ${program}` : `command -v ${program}`;
  const [shell, ...args] = shellCommand(question);
  const { exitCode } = await runToEnd(shell, args, sandbox ? { cwd } : { cwd, env, inheritEnv });
  return exitCode === 0 ? undefined : program;
}

/** Refuses a `--check` that could never pass in `cwd`, so that no agent is paid to try. */
export async function requireCheck(line: string, options: RunOptions): Promise<void> {
  const program = await missingProgram(line, options);
  if (program === undefined) return;
  const advice = "Install it, add it to PATH, or make it executable.";
  throw invalid(`--check runs "${program}", which was not found.`, { advice });
}

/**
 * A `--check` for copies of `cwd`, which lack its ignored files and have what `setup` installs.
 * Where that matters it is given as words, so that `compete` looks for the program in each copy.
 */
export async function checkInCopies(line: string, cwd?: string, setup?: string): Promise<Command> {
  if (!setup) await requireCheck(line, { cwd });
  const isPlain = process.platform !== "win32" && /^[\w./@+:=, -]+$/.test(line);
  if (!isPlain) return shellCommand(line);
  const isInDoubt =
    neededProgram(line)?.includes("/") || (setup && (await missingProgram(line, { cwd })));
  return isInDoubt ? line.trim().split(/ +/) : shellCommand(line);
}
