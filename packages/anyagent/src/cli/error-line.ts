import type { AnyAgentError } from "@anyagent/core";
import type { Command } from "commander";
import { withFlagNames } from "./flag-names.js";
import { printJson } from "./terminal.js";

let isOwed = false;
const findings: object = {};
const kept = new Set<string>();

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

/** What the command has found so far. If it then fails or is stopped, its `error` line has these fields. */
export function addFindings(fields: object): void {
  Object.assign(findings, fields);
}

/** Work that outlives the command. The `error` line lists it in `kept`. */
export function addKept(path: string): void {
  kept.add(path);
}

/** With `--json`, prints the command's one `error` line. */
export function printErrorLine(error: AnyAgentError): void {
  if (!isOwed) return;
  isOwed = false;
  const { argv: _argv, stderr: _stderr, exitCode: _exitCode, ...shown } = error.toJSON();
  const advice = error.advice && withFlagNames({ ...error, message: error.advice });
  const message = withFlagNames(error);
  const keptAt = error.keptAt ?? [...kept][0];
  const places = kept.size > 0 && { kept: [...kept] };
  printJson({
    type: "error",
    error: { ...shown, message, advice, keptAt },
    ...places,
    ...findings,
  });
}
