import { Command } from "commander";
import { chooseAgent } from "./choose-agent.js";
import { hasNo, sessionsOf } from "./find-session.js";
import { number } from "./run-flags.js";
import { localTime, note, oneLine, print, printJson, table } from "./terminal.js";

interface Flags {
  cwd?: string;
  limit: number;
  agent?: string;
  bin?: string;
  json?: boolean;
}

async function list({ cwd, limit, json, ...choice }: Flags): Promise<void> {
  const agent = await chooseAgent(choice, { question: "Whose sessions should be listed?" });
  const sessions = await sessionsOf(agent, { cwd, limit });
  if (json) return printJson(sessions, 2);
  if (sessions.length === 0) return note(oneLine(hasNo("session", [agent], cwd), 400));
  const rows = sessions.map(({ id, updatedAt, title }) => [id, localTime(updatedAt), title]);
  print(table([["Id", "Updated", "Title"], ...rows]));
}

export function sessionsCommand(): Command {
  return new Command("sessions")
    .description("list an agent's saved sessions in a project, newest first")
    .option("-a, --agent <id>", "the agent")
    .option("--bin <path>", "the agent's executable")
    .option("-C, --cwd <folder>", "the project")
    .option("--limit <count>", "list at most this many", number, 20)
    .option("--json", "print JSON")
    .action(list);
}
