import { existsSync } from "node:fs";
import { join } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import {
  type Applied,
  applyKept,
  clearKept,
  type KeptWork,
  listKept,
  showKept,
} from "@anyagent/workspace";
import { Command } from "commander";
import { coloredDiff } from "./diff.js";
import { interruptible } from "./interrupts.js";
import { colors, localTime, note, plain, print, printJson, table, visible } from "./terminal.js";

/** Tells the person where an agent's work is. */
export function noteKept({ path, agent }: Pick<KeptWork, "path" | "agent">): void {
  note(plain(`The work${agent ? ` of ${agent}` : ""} is kept at ${path}`));
  const patch = join(path, "changes.patch");
  if (existsSync(patch)) note(plain(`Its diff is saved at ${patch}`));
}

const kindOf = ({ kind, agent }: KeptWork) => (agent ? `${kind} of ${agent}` : kind);

export const oneName = (path: string) => visible(path).replaceAll("\n", "\\n");

export function noteApplied({ keptAt, keptIgnored = [] }: Applied): void {
  note(`${colors.green("✓")} Applied.`);
  for (const file of keptIgnored)
    note(
      `Your ignored ${oneName(file.path)} stays. The agent's is kept at ${oneName(file.keptAt)}`,
    );
  if (keptAt) note(colors.dim(`The uncommitted files that it replaced are kept at ${keptAt}`));
}

/** Commander gives `--json` to `kept` itself, wherever it stands. */
const wantsJson = (command: Command) => command.optsWithGlobals().json === true;

const headings = {
  work: "The agent's changes to",
  backup: "Applying this backup would make these changes to",
  snapshot: "Applying this snapshot would undo these changes to",
};

async function show(id: string, _options: unknown, command: Command): Promise<void> {
  const shown = await showKept(id);
  if (wantsJson(command)) return printJson(shown);
  const { kind, project, path, parts, changes, diff, diffError } = shown;
  note(`The ${plain(kindOf(shown))} is kept at ${oneName(path)}`);
  if (parts.length > 0) note(`It holds: ${parts.join(", ")}`);
  note(
    changes.length > 0 ? `${headings[kind]} ${oneName(project)}:` : "It has no changes to show.",
  );
  for (const change of changes) {
    const remark = change.ignored ? " (ignored by git, so its contents are not shown)" : "";
    note(`  ${change.kind} ${oneName(change.path)}${remark}`);
  }
  if (diffError) note(`The diff cannot be shown. ${plain(diffError)}`);
  // In a pipe it must stay a patch, to the byte.
  if (!process.stdout.isTTY) process.stdout.write(diff);
  else if (diff !== "") print(coloredDiff(diff));
}

async function apply(id: string, _options: unknown, command: Command): Promise<void> {
  // One Ctrl+C lets it finish.
  const applied = await interruptible(() => applyKept(id));
  if (wantsJson(command)) return printJson({ id, applied });
  noteApplied(applied);
  if (applied.remainsAt) note(`${oneName(applied.remainsAt)} stays until you clear it.`);
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const all = await listKept();
  if (json) return printJson(all, 2);
  if (all.length === 0) return note("Nothing is kept.");
  const rows = all.map((work) => [
    work.id,
    kindOf(work),
    localTime(work.createdAt),
    work.project,
    work.path,
  ]);
  print(table([["Id", "Kind", "Made", "Project", "Kept at"], ...rows]));
}

async function clear(
  ids: string[],
  { all = false }: { all?: boolean },
  command: Command,
): Promise<void> {
  if (all === ids.length > 0)
    throw new AnyAgentError("InvalidOptions", "Name the ids to clear, or pass --all.");
  const chosen = all ? (await listKept()).map(({ id }) => id) : ids;
  await clearKept(chosen);
  if (wantsJson(command)) return printJson({ cleared: chosen });
  note(`Cleared ${chosen.length}.`);
}

export function keptCommand(): Command {
  const command = new Command("kept")
    .description("list work that was not applied, backups of replaced files, and kept snapshots")
    .option("--json", "print JSON")
    .action(list);
  command
    .command("show")
    .description("list an item's changes, and print their diff")
    .argument("<id>", "as the list shows it")
    .action(show);
  command
    .command("apply")
    .description("merge kept work into its project, put a backup back, or restore a snapshot")
    .argument("<id>", "as the list shows it")
    .action(apply);
  command
    .command("clear")
    .description("delete kept work for good")
    .argument("[id...]", "as the list shows them")
    .option("--all", "delete all of it, in every project")
    .action(clear);
  for (const each of command.commands) each.option("--json", "print JSON").exitOverride();
  return command;
}
