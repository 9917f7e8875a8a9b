import { Command } from "commander";
import { chooseAgent } from "./choose-agent.js";
import { print, printJson, table } from "./terminal.js";

export function modelsCommand(): Command {
  return new Command("models")
    .description("list an agent's models, and the efforts that each takes")
    .option("-a, --agent <id>", "the agent")
    .option("--bin <path>", "the agent's executable")
    .option("--json", "print JSON")
    .action(async (flags: { agent?: string; bin?: string; json?: boolean }) => {
      const agent = await chooseAgent(flags, { question: "Whose models should be listed?" });
      const models = await agent.models();
      if (flags.json) printJson(models, 2);
      else
        print(
          table(models.map(({ id, name = "", efforts = [] }) => [id, name, efforts.join(" ")])),
        );
    });
}
