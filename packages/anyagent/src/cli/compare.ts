import { AnyAgentError, create } from "@anyagent/core";
import {
  type Competition,
  type CompetitionEntry,
  type CompetitionProgress,
  compete,
} from "@anyagent/workspace";
import { Command, Option } from "commander";
import { addFindings } from "./error-line.js";
import { describeCall, eventLines } from "./event-lines.js";
import { withFlagNames } from "./flag-names.js";
import { interruptible } from "./interrupts.js";
import { type NamedAgent, namedAgents } from "./named-agents.js";
import { formatCost, formatDuration } from "./progress.js";
import { readPrompt } from "./prompt.js";
import { offer, reportKept } from "./review.js";
import {
  collect,
  number,
  runOptions,
  shellLine,
  type WorkFlags,
  withRunFlags,
} from "./run-flags.js";
import { checkInCopies, throughShell } from "./shell-lines.js";
import { isAnimated, StatusLines } from "./status-lines.js";
import { colors, note, oneLine, plain, print, printJson, table } from "./terminal.js";

interface Flags extends WorkFlags {
  agent: string[];
  noProtect?: boolean;
  concurrency?: number;
}

function verdict({ error, check, changedTests }: CompetitionEntry, mark = ""): string {
  if (error && !check) return `error: ${oneLine(withFlagNames(error), 60)}`;
  const outcome = check ? (check.passed ? "passed" : "failed the check") : "finished";
  const [first, ...others] = changedTests;
  const more = others.length > 0 ? ` and ${others.length} more` : "";
  const flaws = [
    first && `changed tests (${oneLine(first, 60)}${more})`,
    error && (error.reason === "stalled" ? "stalled" : "reached a limit"),
  ].filter(Boolean);
  const link = check?.passed === false ? "and" : "but";
  return flaws.length > 0 ? `${outcome}${mark}, ${link} ${flaws.join(" and ")}` : outcome + mark;
}

function activity(progress: CompetitionProgress): string | undefined {
  if (progress.stage === "finished") return verdict(progress.entry);
  if (progress.stage !== "run") return progress.stage === "setup" ? "setting up" : "checking";
  const { event } = progress;
  if (event?.type === "tool-call") return describeCall(event, ".");
  return event?.type === "warning" ? oneLine(withFlagNames(event)) : event ? undefined : "thinking";
}

const labelOf = ({ id, model }: NamedAgent) => (model === undefined ? id : `${id}:${model}`);

function resultTable({ winner, entries }: Competition, labels: string[]): string {
  const rows = entries.map((entry, n) => {
    const total = (key: "additions" | "deletions") =>
      entry.changes.reduce((sum, change) => sum + change[key], 0);
    return [
      labels[n] ?? entry.agent,
      entry === winner ? verdict(entry, " (winner)") : verdict(entry),
      String(entry.changes.length),
      `+${total("additions")} -${total("deletions")}`,
      formatDuration(entry.durationMs),
      formatCost(entry) ?? "unknown",
    ];
  });
  return table([["Agent", "Result", "Files", "Lines", "Time", "Cost"], ...rows]);
}

function plainOutcome({ winner, entries }: Competition, named: NamedAgent[]) {
  return {
    winner: winner && entries.indexOf(winner),
    entries: entries.map(({ error, result, ...entry }, n) => ({
      ...entry,
      model: named[n]?.model,
      text: result?.text,
      error: error && withFlagNames(error),
      reason: error?.reason,
    })),
  };
}

async function compare(words: string[], flags: Flags): Promise<void> {
  const { agent: lists, setup, check, concurrency, apply, json, ...rest } = flags;
  const { protect, noProtect, ...runFlags } = rest;
  const named = namedAgents(lists.join(), runFlags);
  const agents = named.map(({ id, model }) => create(id, { model }));
  const labels = named.map(labelOf);
  const options = {
    ...(await runOptions(runFlags)),
    setup: throughShell(setup),
    check: check ? await checkInCopies(check, flags.cwd, setup) : undefined,
    protect: noProtect ? [] : protect,
    concurrency,
  };
  const prompt = await readPrompt(words);
  note(
    colors.dim(
      `Each of these is billed: ${agents.map(({ adapter }) => adapter.meta.name).join(", ")}.`,
    ),
  );

  const rows = labels.map((id) => ({ id, doing: "waiting", isOver: false }));
  const status = new StatusLines((spinner) =>
    table(rows.map(({ id, doing }) => [id, doing]))
      .split("\n")
      .map((line, n) => `${rows[n]?.isOver ? "·" : spinner} ${line}`),
  );
  function onProgress(index: number, progress: CompetitionProgress) {
    const [row, doing] = [rows[index], activity(progress)];
    if (!row || doing === undefined) return;
    Object.assign(row, { doing, isOver: progress.stage === "finished" });
    if (!isAnimated()) note(`${row.id}: ${doing}`);
  }
  status.show();
  const outcome = await interruptible(({ signal }) =>
    compete(agents, prompt, { ...options, signal, onProgress, onKept: reportKept }),
  ).finally(() => status.hide());

  if (!json) {
    // The table has room for only the start of an error, and its end says what to do.
    for (const [n, { error, restored }] of outcome.entries.entries()) {
      const lines = restored ? eventLines({ type: "files-restored", ...restored }, ".") : [];
      for (const line of lines) note(`${oneLine(labels[n] ?? "")}: ${line}`);
      if (error) note(`${colors.red("✗")} ${plain(`${labels[n]}: ${withFlagNames(error)}`)}`);
    }
    print(resultTable(outcome, labels));
  }
  addFindings(plainOutcome(outcome, named));
  const applied = await settle(outcome, labels, apply);
  if (json) printJson({ ...plainOutcome(outcome, named), applied }, 2);
}

/** Offers the winner, and however that ends, says where each entry's work is kept. */
async function settle({ winner, entries }: Competition, labels: string[], agreed?: boolean) {
  const noteAll = () => {
    for (const [n, { keptAt }] of entries.entries())
      if (keptAt) reportKept({ agent: labels[n], path: keptAt });
  };
  process.once("exit", noteAll);
  try {
    if (!winner) throw new AnyAgentError("Invocation", "No agent made a change that passed.");
    return await offer(winner, agreed);
  } finally {
    process.off("exit", noteAll);
    noteAll();
  }
}

export function compareCommand(): Command {
  const noProtect = new Option("--no-protect", "do not count a changed test against an entry");
  // As the negation of --protect, the later of the two would win in silence.
  noProtect.negate = false;
  const command = new Command("compare")
    .description("give a prompt to several agents, each in a copy of the project")
    .argument("[prompt...]", "the prompt; with none, stdin is read")
    .requiredOption("-a, --agent <id[:model]>", "an agent (repeatable)", collect)
    .option("--setup <command>", 'run in each copy first, such as "npm ci"')
    .option("--check <command>", 'run in each copy afterwards, such as "npm test"', shellLine)
    .option("--protect <glob>", "put these files back before the check (repeatable)", collect)
    .addOption(noProtect.conflicts("protect"))
    .option("--concurrency <count>", "how many agents work at once (default: 3)", number)
    .option("--apply", "apply the winner without asking")
    .option("--json", "print JSON in place of the table");
  return withRunFlags(command).action(compare);
}
