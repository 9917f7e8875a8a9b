import type { CheckOutcome } from "../../protocol/events.js";
import type { Command } from "../../protocol/option-values.js";
import type { CommandOptions } from "../../protocol/options.js";
import { invalid } from "../../protocol/refusals.js";
import { environmentFor } from "../../system/environment.js";
import { withoutTerminalCodes } from "../../system/node-modules.js";
import { findProgram, whyStopped } from "../process/command.js";
import { workingFolder } from "../process/launch.js";
import { finishCommand } from "../process/user-command.js";
import { redactor } from "../secrets/secrets.js";
import { wellFormed } from "../wire/well-formed.js";

/** A check that takes longer has hung, as a test runner does in its watch mode. */
export const checkTimeoutMs = 1_800_000;

const shownOfEachPipe = 8000;

/** More than is shown, since a secret must be whole to be hidden. */
const heldOfEachPipe = 128 * 1024;

/** Refuses a check whose program is not there. `option` is the one that named it. */
export function requireCheck([program = ""]: Command, options: CommandOptions, option: string) {
  if (findProgram(program, workingFolder(options.cwd), environmentFor(options))) return;
  const advice = /\s/.test(program)
    ? 'Give each argument apart, as in ["npm", "test"], since no shell is involved.'
    : "Install it, add it to PATH, or make it executable.";
  throw invalid(`The check's program "${program}" was not found.`, { option, advice });
}

/** Runs a command for its verdict. One that takes too long has failed. */
export async function runCheck(
  command: Command,
  options: CommandOptions,
  hide = redactor(environmentFor(options)),
): Promise<CheckOutcome> {
  function endOf(text: string): string {
    const whole = hide(withoutTerminalCodes(text).replaceAll("\0", ""));
    const end = whole.length > shownOfEachPipe ? `…${whole.slice(-shownOfEachPipe)}` : whole;
    return wellFormed(end);
  }
  const lines = (...parts: string[]) =>
    parts.reduce((text, part) => (part && /[^\n]$/.test(text) ? `${text}\n` : text) + part);
  const { stdout, stderr, exitCode, stoppedFor } = await finishCommand(
    command,
    options,
    heldOfEachPipe,
  );
  const output = lines(endOf(stdout), endOf(stderr));
  if (!stoppedFor) return { passed: exitCode === 0, exitCode, output };
  const late = whyStopped(command[0] ?? "", stoppedFor, options);
  return { passed: false, output: lines(output, late) };
}
