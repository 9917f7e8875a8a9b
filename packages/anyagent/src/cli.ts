#!/usr/bin/env node
import "./index.js";
import "@anyagent/sandbox";
import { readFileSync } from "node:fs";
import { AnyAgentError } from "@anyagent/core";
import { asAnyAgentError, invalid } from "@anyagent/core/protocol";
import { Command, CommanderError } from "commander";
import { compareCommand } from "./cli/compare.js";
import { doctorCommand } from "./cli/doctor.js";
import { printErrorLine, watchForJson } from "./cli/error-line.js";
import { exitCodeFor, exitCodeHelp, exitCodes } from "./cli/exit-codes.js";
import { withFlagNames } from "./cli/flag-names.js";
import { historyCommand } from "./cli/history.js";
import { exitingOnSignals } from "./cli/interrupts.js";
import { keptCommand } from "./cli/kept.js";
import { listCommand } from "./cli/list.js";
import { modelsCommand } from "./cli/models.js";
import { runCommand } from "./cli/run.js";
import { sessionsCommand } from "./cli/sessions.js";
import { refusingRepeats } from "./cli/single-flags.js";
import { colors, note, plain } from "./cli/terminal.js";
import { withVerbose } from "./cli/verbose.js";

const manifest = readFileSync(new URL("../package.json", import.meta.url), "utf8");
const program = new Command("anyagent")
  .description("Run whichever coding agent is installed, through one interface.")
  .version((JSON.parse(manifest) as { version: string }).version)
  .addHelpText("after", exitCodeHelp)
  .exitOverride();
for (const command of [
  runCommand(),
  compareCommand(),
  keptCommand(),
  listCommand(),
  sessionsCommand(),
  historyCommand(),
  modelsCommand(),
  doctorCommand(),
]) {
  program.addCommand(refusingRepeats(withVerbose(command)).copyInheritedSettings(program));
}

// The reader has gone, as after `| head`. Exiting also ends the agent.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit(exitCodes.Aborted);
});

watchForJson(program, process.argv.slice(2));
exitingOnSignals(() => program.parseAsync()).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return;
    printErrorLine(invalid(error.message.replace(/^error: /, "")));
    process.exitCode = exitCodes.InvalidOptions;
    return;
  }
  printErrorLine(asAnyAgentError(error));
  if (error instanceof AnyAgentError) {
    note(`${colors.red("✗")} ${plain(withFlagNames(error))}`);
    if (error.sessionId) note(colors.dim(`Continue with: --resume ${plain(error.sessionId)}`));
    process.exitCode = exitCodeFor(error);
  } else throw error;
});
