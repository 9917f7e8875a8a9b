import type { CheckOutcome, Command, CommandOptions } from "@anyagent/core";
import { forOwnCheckout, runCheck } from "@anyagent/core/internal";
import { command, invalid } from "@anyagent/core/protocol";
import { withoutGitLocation } from "../git.js";

export type { Command };

/** How a `setup` or `check` command ended. */
export type CommandOutcome = CheckOutcome;

export function validateCommand(name: string, given: unknown): void {
  if (given === undefined || command.accepts(given)) return;
  throw invalid(`"${name}" must be ${command.expected}.`, { option: name });
}

export function runIn(
  cwd: string,
  given: Command,
  { sandbox, ...options }: Pick<CommandOptions, "signal" | "sandbox" | "timeoutMs">,
): Promise<CommandOutcome> {
  const place = { cwd, env: withoutGitLocation, sandbox: forOwnCheckout(sandbox) };
  return runCheck(given, { ...options, ...place });
}
