import { resolve } from "node:path";
import { type AgentEvent, foldEvent, type PastTurn } from "@anyagent/core";
import { Command } from "commander";
import { printAnswer } from "./answer.js";
import { eventLines } from "./event-lines.js";
import { latestSession, type Search, sessionWithId } from "./find-session.js";
import { colors, note, oneLine, plain, print, printJson, warn } from "./terminal.js";

interface Flags {
  agent?: string;
  bin?: string;
  cwd?: string;
  json?: boolean;
}

async function latest(search: Search) {
  const { agent, session } = await latestSession(search, "Start one with `anyagent run`.");
  return { agent, id: session.id, turns: await agent.history(session.id) };
}

const printPrompt = (text: string) => print(`${plain(text).trimEnd().replace(/^/gm, "> ")}\n`);

async function printTurn({ prompt, events }: PastTurn, cwd: string): Promise<void> {
  printPrompt(prompt);
  const folded: AgentEvent[] = [];
  for (const event of events) foldEvent(folded, event);
  for (const event of folded) {
    if (event.type === "text-delta") await printAnswer(event.text);
    else if (event.type === "steer") printPrompt(event.text);
    // The colours are those of stderr, which may be a terminal when stdout is none.
    else
      for (const line of eventLines(event, cwd)) print(process.stdout.isTTY ? line : plain(line));
  }
  const last = events.at(-1);
  if (last?.type !== "done") print("(This turn did not finish.)");
  else if (!folded.some(({ type }) => type === "text-delta")) await printAnswer(last.result.text);
}

async function history(given: string | undefined, { cwd, json, ...choice }: Flags): Promise<void> {
  const search = { ...choice, place: { cwd }, warn };
  const { agent, id, turns } =
    given === undefined
      ? await latest(search)
      : { id: given, ...(await sessionWithId(given, search)) };
  if (json) return printJson(turns, 2);
  note(colors.dim(`${agent.adapter.meta.name}, session ${oneLine(id)}`));
  for (const [n, turn] of turns.entries()) {
    if (n > 0) print("");
    await printTurn(turn, resolve(cwd ?? "."));
  }
}

export function historyCommand(): Command {
  return new Command("history")
    .description("print a saved session: its prompts, tool calls and answers")
    .argument("[id]", "the session (default: the project's latest)")
    .option("-a, --agent <id>", "look only at this agent's sessions")
    .option("--bin <path>", "the agent's executable")
    .option("-C, --cwd <folder>", "the project")
    .option("--json", "print JSON, with every event")
    .action(history);
}
