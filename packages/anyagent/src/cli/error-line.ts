import type { AnyAgentError } from "@anyagent/core";
import type { Command } from "commander";
import { withFlagNames } from "./flag-names.js";
import { printJson } from "./terminal.js";

let isOwed = false;

/** Looks for `--json` ahead of commander, which stops at the first mistake. */
export function watchForJson(program: Command, args: string[]): void {
  const takeValues = program.commands
    .flatMap(({ options }) => options)
    .flatMap(({ required, short, long }) => (required ? [short, long] : []));
  for (let n = 0; n < args.length && args[n] !== "--"; n++) {
    if (args[n] === "--json") isOwed = true;
    if (takeValues.includes(args[n])) n++;
  }
}

/** With `--json`, prints the command's one `error` line, with whatever it had found by then. */
export function printErrorLine(error: AnyAgentError, findings?: object): void {
  if (!isOwed) return;
  isOwed = false;
  const { argv: _argv, stderr: _stderr, exitCode: _exitCode, ...shown } = error.toJSON();
  printJson({ type: "error", error: { ...shown, message: withFlagNames(error) }, ...findings });
}
