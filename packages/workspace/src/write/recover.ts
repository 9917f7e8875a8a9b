import { lstatSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { AnyAgentError } from "@anyagent/core";
import { warnOfKept } from "@anyagent/core/internal";
import { codeOf, Disk, toText } from "../disk.js";
import { someOf, withKept } from "../errors.js";
import { Journal, type Plan } from "./journal.js";
import { redeem } from "./receipt.js";
import { holdingSignals } from "./signals.js";
import { fingerprint, Steps } from "./steps.js";

const patienceMs = 120_000;
const pollMs = 50;
// A journal has no holder for an instant while it is made or removed.
const graceMs = 2000;

/** The files that are neither as the job found them nor as it left them. */
function changedSince({ root, before, after }: Journal, { files }: Plan): string[] {
  const disk = new Disk(root);
  const changed = files.filter((file) => {
    const isPutIn = file.after && !after.stat(file.path);
    const isTakenOut = before.file(file.path);
    const expected = isPutIn ? file.after : isTakenOut ? undefined : file.before;
    return fingerprint(disk, file.path) !== expected;
  });
  return changed.map(({ path }) => toText(path));
}

/**
 * Finishes the job of a process that was killed. Going back would be worse: after half a restore,
 * the journal has the only copy of the user's files.
 */
function finish(journal: Journal): void {
  const plan = journal.readPlan();
  const conflicts = plan ? changedSince(journal, plan) : [];
  try {
    if (!plan) throw new Error(`its record, ${journal.planFile}, cannot be used`);
    if (conflicts.length > 0)
      throw new Error(`these files have changed since: ${someOf(conflicts)}`);
    new Steps(journal, plan).run();
    journal.markDone();
  } catch (cause) {
    const job = plan?.job === "restore" ? "A restore" : `An ${plan?.job ?? "apply"}`;
    const message = `${job} in ${journal.root} was cut short, and was not finished, because ${(cause as Error).message}`;
    const error = new AnyAgentError("Invocation", message, {
      raw: { conflicts },
      cause,
      ...(conflicts.length > 0 && { reason: "conflict" }),
    });
    const place = journal.keep();
    const what = 'backup, with the replaced files in "before" and the unwritten ones in "after",';
    throw place ? withKept(error, what, place) : error;
  }
}

function recover(journal: Journal): void {
  if (!journal.hasPlan) {
    journal.remove();
    return;
  }
  if (!journal.isDone) finish(journal);
  redeem(journal.readPlan()?.receipt);
  const path = journal.keep();
  if (path) warnOfKept({ kind: "backup", path });
}

/** Takes a journal whose process has died. */
function claim({ folder, lock }: Journal): "none" | "busy" | "claimed" {
  try {
    const stats = lstatSync(folder);
    const user = process.getuid?.() ?? 0;
    if (!stats.isDirectory() || (user !== 0 && user !== stats.uid)) {
      const message = `${folder} is in the way. If it is another user's unfinished job, that user must run again.`;
      throw new AnyAgentError("Invocation", message, { keptAt: folder });
    }
    const holder = lock.holder();
    if (holder ? holder.isRunning : Math.abs(Date.now() - stats.mtimeMs) < graceMs) return "busy";
    if (holder) holder.takeOver();
    else lock.hold();
    return "claimed";
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    return lstatSync(folder, { throwIfNoEntry: false }) ? "busy" : "none";
  }
}

/** Waits for a job that is under way in the project, or finishes one that was killed. */
export async function settle(root: string, folder?: string): Promise<void> {
  const journal = new Journal(root, folder);
  for (let waited = 0; waited < patienceMs; waited += pollMs) {
    const outcome = claim(journal);
    if (outcome === "none") return;
    if (outcome === "claimed") return holdingSignals(async () => recover(journal));
    await sleep(pollMs);
  }
  const message = `Another process has been writing to ${root} for over ${patienceMs / 1000} s.`;
  throw new AnyAgentError("Invocation", message, { reason: "stalled" });
}
