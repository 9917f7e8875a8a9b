import { existsSync } from "node:fs";
import type { RunOptions } from "@anyagent/core";
import { AnyAgentError } from "@anyagent/core";
import {
  type Applied,
  type Change,
  type IsolatedCopy,
  isolate,
  type KeptWork,
} from "@anyagent/workspace";
import { coloredDiff } from "./diff.js";
import { addFindings, addKept } from "./error-line.js";
import { interruptible } from "./interrupts.js";
import { noteApplied, noteKept, oneName } from "./kept.js";
import { confirm } from "./questions.js";
import { throughShell } from "./shell-lines.js";
import { canAsk, note, plain } from "./terminal.js";

/** Says where work is kept: to the person now, and in the `error` line if one follows. */
export function reportKept(work: Pick<KeptWork, "path" | "agent">): void {
  addKept(work.path);
  noteKept(work);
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

/** What became of the work in a copy. */
interface Review extends Omit<Work, "apply"> {
  applied?: Applied;
  /** Where the work is, if any was not applied. */
  keptAt?: string;
}

/** Shows the changes, and applies them if the person agrees. */
export async function offer(work: Work, agreed = false): Promise<Applied | undefined> {
  const { changes, diff, diffError, apply } = work;
  if (changes.length === 0) return void note("No file was changed.");
  if (diffError) note(`The diff cannot be shown. ${plain(diffError)}`);
  if (diff !== "") showDiff(diff);
  for (const { kind, path, ignored } of changes) {
    const remark = ignored ? " (ignored by git, so its contents are not shown)" : "";
    if (ignored || diff === "") note(`${kind} ${oneName(path)}${remark}`);
  }
  if (!agreed && !(canAsk && (await confirm("Apply these changes?"))))
    return void note("Nothing was applied.");
  // One Ctrl+C lets it finish.
  const applied = await interruptible(() => apply());
  noteApplied(applied);
  return applied;
}

async function offerCopy(copy: IsolatedCopy, agreed?: boolean): Promise<Review> {
  const changes = await copy.changes();
  const shown = await copy.diff().then(
    (diff) => ({ diff }),
    ({ message }: AnyAgentError) => ({ diff: "", diffError: message }),
  );
  const work = { changes, ...shown };
  addFindings(work);
  return { ...work, applied: await offer({ ...work, apply: copy.apply }, agreed) };
}

async function review(
  copy: IsolatedCopy,
  run: (cwd: string) => Promise<void>,
  agreed?: boolean,
): Promise<Review> {
  let outcome: Review;
  let hasRun = false;
  try {
    await run(copy.path);
    hasRun = true;
    outcome = await offerCopy(copy, agreed);
  } catch (error) {
    await copy.close();
    if (error instanceof AnyAgentError) {
      // A new run would be in another folder, where the session is not to be found.
      delete error.sessionId;
      // A run's own `keptAt` is a backup of protected files, which its events have named.
      if (existsSync(copy.path) && (!hasRun || !error.keptAt)) error.keptAt = copy.path;
      if (error.reason === "conflict" && error.advice) {
        // The library's advice is to update the copy, which only a program can.
        const advice = `Undo your own changes to those files and run \`anyagent kept apply ${copy.id}\`, or merge the kept files by hand.`;
        Object.assign(error, { message: error.message.replace(error.advice, advice), advice });
      }
    }
    throw error;
  }
  await copy.close({ compact: true });
  return outcome;
}

export async function reviewInCopy(
  { cwd = ".", sandbox }: RunOptions,
  { setup, apply }: { setup?: string; apply?: boolean },
  run: (cwd: string) => Promise<void>,
): Promise<Review> {
  // In a git hook, these would lead the agent's git from the copy to the project.
  for (const name of ["DIR", "WORK_TREE", "INDEX_FILE", "COMMON_DIR"])
    delete process.env[`GIT_${name}`];
  let keptAt: string | undefined;
  const onKept = (work: KeptWork) => {
    keptAt = work.path;
    reportKept(work);
  };
  const copy = await interruptible(({ signal }) =>
    isolate(cwd, { setup: throughShell(setup), sandbox, signal, onKept }),
  );
  const outcome = await review(copy, run, apply);
  return { ...outcome, keptAt };
}
