import { existsSync } from "node:fs";
import type { RunOptions } from "@anyagent/core";
import { AnyAgentError } from "@anyagent/core";
import { shellCommand } from "@anyagent/core/internal";
import { type Applied, type Change, type IsolatedCopy, isolate } from "@anyagent/workspace";
import { coloredDiff } from "./diff.js";
import { exitingOnSignals, interruptible } from "./interrupts.js";
import { noteKept } from "./kept.js";
import { confirm } from "./questions.js";
import { canAsk, colors, note, plain, visible } from "./terminal.js";

/** A command line that the user typed, for their own shell. */
export function throughShell(line: string | undefined): string[] | undefined {
  return line === undefined ? undefined : shellCommand(line);
}

// A log or a dump would push all else out of the terminal.
const mostShownOfFile = 500_000;

function shortened(part: string): string {
  if (part.length <= mostShownOfFile) return part;
  const rest = (part.length - mostShownOfFile).toLocaleString("en-US");
  return `${part.slice(0, mostShownOfFile)}\n… ${rest} more characters of this file's diff are not shown.\n`;
}

function showDiff(diff: string): void {
  const text = diff
    .split(/(?<=\n)(?=diff --git )/)
    .map(shortened)
    .join("");
  note(`\n${coloredDiff(text)}\n`);
}

interface Work {
  changes: Change[];
  diff: string;
  diffError?: string;
  apply(): Promise<Applied>;
}

/** Shows the changes, and applies them if the person agrees. */
export async function offer(work: Work, agreed = false): Promise<void> {
  const { changes, diff, diffError, apply } = work;
  if (changes.length === 0) return note("No file was changed.");
  if (diffError) note(`The diff cannot be shown. ${plain(diffError)}`);
  if (diff !== "") showDiff(diff);
  for (const { kind, path, ignored } of changes) {
    const remark = ignored ? " (ignored by git, so its contents are not shown)" : "";
    if (ignored || diff === "") note(`${kind} ${oneName(path)}${remark}`);
  }
  if (!agreed && !(canAsk && (await confirm("Apply these changes?"))))
    return note("Nothing was applied.");
  // One Ctrl+C lets it finish.
  const { keptAt, keptIgnored = [] } = await interruptible(() => apply());
  note(`${colors.green("✓")} Applied.`);
  for (const file of keptIgnored)
    note(
      `Your ignored ${oneName(file.path)} stays. The agent's is kept at ${oneName(file.keptAt)}`,
    );
  if (keptAt) note(colors.dim(`The uncommitted files that it replaced are kept at ${keptAt}`));
}

const oneName = (path: string) => visible(path).replaceAll("\n", "\\n");

async function offerCopy(copy: IsolatedCopy): Promise<void> {
  const changes = await copy.changes();
  const shown = await copy.diff().then(
    (diff) => ({ diff }),
    ({ message }: AnyAgentError) => ({ diff: "", diffError: message }),
  );
  await offer({ changes, ...shown, apply: copy.apply });
}

async function review(copy: IsolatedCopy, run: (cwd: string) => Promise<void>): Promise<void> {
  try {
    await run(copy.path);
    await offerCopy(copy);
  } catch (error) {
    await copy.close();
    if (error instanceof AnyAgentError) {
      // A new run would be in another folder, where the session is not to be found.
      delete error.sessionId;
      if (existsSync(copy.path)) error.keptAt ??= copy.path;
    }
    throw error;
  }
  await copy.close({ compact: true });
}

export function reviewInCopy(
  { cwd = ".", sandbox }: RunOptions,
  setup: string | undefined,
  run: (cwd: string) => Promise<void>,
): Promise<void> {
  // In a git hook, these would lead the agent's git from the copy to the project.
  for (const name of ["DIR", "WORK_TREE", "INDEX_FILE", "COMMON_DIR"])
    delete process.env[`GIT_${name}`];
  return exitingOnSignals(async () => {
    const copy = await interruptible(({ signal }) =>
      isolate(cwd, { setup: throughShell(setup), sandbox, signal, onKept: noteKept }),
    );
    await review(copy, run);
  });
}
