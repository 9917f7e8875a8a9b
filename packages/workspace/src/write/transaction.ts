import { unlinkSync } from "node:fs";
import { atExit } from "../at-exit.js";
import { type Content, createFile, type Owner } from "../content.js";
import { ancestorsOf, Disk } from "../disk.js";
import { withKept } from "../errors.js";
import { serial } from "../lifetime.js";
import { Journal, type Plan } from "./journal.js";
import { redeem } from "./receipt.js";
import { settle } from "./recover.js";
import { holdingSignals } from "./signals.js";
import { fingerprint, Steps } from "./steps.js";

/** What a file is to become. With no `content` it is removed. */
export interface Write {
  path: string;
  content?: Content;
  /** Default: the owner of the file that it replaces, or else of its folder. */
  owner?: Owner;
}

interface Job extends Pick<Plan, "job" | "moves" | "folders" | "receipt"> {
  writes: Write[];
  /** Whether a replaced file also exists elsewhere, and so needs no backup. */
  existsElsewhere?(disk: Disk, path: string): boolean;
}

/** Makes all of a job's changes or none, and gives the place of the files that it replaced. */
type Commit = (job: Job) => string | undefined;

function ownerAt(disk: Disk, path: string): Owner | undefined {
  const folder = ["", ...ancestorsOf(path)].filter((each) => disk.isFolder(each)).at(-1);
  return disk.file(path) ?? disk.stat(folder ?? "");
}

function readOnlyFolders(disk: Disk, { writes, moves, folders }: Job): Plan["readOnly"] {
  const touched = [
    ...writes.map(({ path }) => path),
    ...moves.flatMap(({ from, to }) => [from, to]),
    ...folders.wanted.map(([path]) => path),
    ...folders.unwanted,
  ];
  return [...new Set(touched.flatMap(ancestorsOf))].flatMap((path) => {
    const stats = disk.stat(path);
    return stats?.isDirectory() && !(stats.mode & 0o200) ? [[path, stats.mode]] : [];
  });
}

/** All that can run out of space happens here, before the project is touched. */
function prepare(journal: Journal, given: Job): Plan {
  const { job, writes, moves, folders, receipt } = given;
  const disk = new Disk(journal.root);
  for (const { path, content, owner } of writes)
    if (content) createFile(journal.after, path, content, owner ?? ownerAt(disk, path));
  const staged = journal.after;
  const files = writes.map(({ path, content }) => ({
    path,
    before: fingerprint(disk, path),
    after: content && fingerprint(staged, path),
  }));
  // With neither side, a removal could hit a file whose name differs only in case.
  const plan: Plan = {
    version: 1,
    job,
    receipt,
    files: files.filter((f) => f.before ?? f.after),
    moves,
    folders,
    readOnly: readOnlyFolders(disk, given),
  };
  journal.writePlan(plan);
  return plan;
}

function commit(journal: Journal, job: Job): string | undefined {
  const steps = new Steps(journal, prepare(journal, job));
  try {
    steps.run();
    journal.markDone();
  } catch (error) {
    try {
      steps.undo();
    } catch {
      throw withKept(error, "backup of the half-finished job", journal.keep() ?? journal.root);
    }
    journal.remove();
    throw error;
  }
  redeem(job.receipt);
  const { before } = journal;
  const needless = before.leaves("").filter((path) => job.existsElsewhere?.(before, path));
  for (const path of needless) unlinkSync(before.at(path));
  return journal.keep();
}

async function withJournal<T>(journal: Journal, work: (commit: Commit) => Promise<T>): Promise<T> {
  const unlock = () => journal.lock.isHeld && !journal.hasPlan && journal.remove();
  const callOff = atExit(unlock);
  try {
    return await work((job) => commit(journal, job));
  } finally {
    callOff();
    unlock();
  }
}

// The journal would order them too, but not by who came first.
const inTurn = serial();

/**
 * Runs `work` as the only writer of a project, safe from Ctrl+C. It may `commit` once.
 * `folder` is another place for the journal.
 */
export function transact<T>(
  root: string,
  work: (commit: Commit) => Promise<T>,
  folder?: string,
): Promise<T> {
  return inTurn(async () => {
    const journal = new Journal(root, folder);
    for (;;) {
      await settle(root, folder);
      const done = await holdingSignals(
        async () => journal.create() && { result: await withJournal(journal, work) },
      );
      if (done) return done.result;
    }
  });
}
