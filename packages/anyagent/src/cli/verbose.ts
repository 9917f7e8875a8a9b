import { logProcesses } from "@anyagent/core/internal";
import type { Command } from "commander";
import { stopAnimating } from "./status-lines.js";
import { colors, note } from "./terminal.js";

/** Not a flag of the program itself, which would also take the value in `--extra-arg --verbose`. */
export function withVerbose(command: Command): Command {
  return command
    .option("--verbose", "show each process and message on stderr, with secrets hidden")
    .hook("preAction", () => {
      const flags = command.opts();
      if (flags.verbose) startLog();
      // What is left may be taken for the options of a run.
      delete flags.verbose;
    });
}

function startLog(): void {
  stopAnimating();
  logProcesses((line) => note(colors.dim(line)));
}
