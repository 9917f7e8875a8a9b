import { existsSync } from "node:fs";
import { join } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { clearKept, type KeptWork, listKept } from "@anyagent/workspace";
import { Command } from "commander";
import { localTime, note, plain, print, printJson, table } from "./terminal.js";

/** Tells the person where an agent's work is. */
export function noteKept({ path, agent }: Pick<KeptWork, "path" | "agent">): void {
  note(plain(`The work${agent ? ` of ${agent}` : ""} is kept at ${path}`));
  const patch = join(path, "changes.patch");
  if (existsSync(patch)) note(plain(`Its diff is saved at ${patch}`));
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const all = await listKept();
  if (json) return printJson(all, 2);
  if (all.length === 0) return note("Nothing is kept.");
  const rows = all.map(({ id, kind, agent, createdAt, project, path }) => [
    id,
    agent ? `${kind} of ${agent}` : kind,
    localTime(createdAt),
    project,
    path,
  ]);
  print(table([["Id", "Kind", "Made", "Project", "Kept at"], ...rows]));
}

async function clear(ids: string[], { all = false }: { all?: boolean }): Promise<void> {
  if (all === ids.length > 0)
    throw new AnyAgentError("InvalidOptions", "Name the ids to clear, or pass --all.");
  const chosen = all ? (await listKept()).map(({ id }) => id) : ids;
  await clearKept(chosen);
  note(`Cleared ${chosen.length}.`);
}

export function keptCommand(): Command {
  const command = new Command("kept")
    .description("list work that was not applied, and backups of replaced files")
    .option("--json", "print JSON")
    .action(list);
  command
    .command("clear")
    .description("delete kept work for good")
    .argument("[id...]", "as the list shows them")
    .option("--all", "delete all of it, in every project")
    .exitOverride()
    .action(clear);
  return command;
}
