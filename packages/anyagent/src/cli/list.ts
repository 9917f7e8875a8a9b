import { detect } from "@anyagent/core";
import { Command } from "commander";
import { installAdvice } from "./choose-agent.js";
import { note, print, printJson, table } from "./terminal.js";

export function listCommand(): Command {
  return new Command("list")
    .description("list the agents that are installed")
    .option("--json", "print JSON, with each agent's capabilities")
    .action(async ({ json }: { json?: boolean }) => {
      const installed = await detect();
      if (json) {
        const entries = installed.map(({ adapter, ...found }) => ({
          ...found,
          capabilities: adapter.capabilities,
        }));
        printJson(entries, 2);
      } else if (installed.length === 0) note(installAdvice());
      else print(table(installed.map(({ id, name, path }) => [id, name, path])));
    });
}
