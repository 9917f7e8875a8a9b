import { existsSync } from "node:fs";
import { join } from "node:path";
import { KeptFolder } from "@anyagent/core/internal";
import { type Content, createFile, fileOn, inMemory, isLarge, objectIdOf } from "../content.js";
import { ancestorsOf, Disk, isLink, toText } from "../disk.js";
import { conflict, someOf } from "../errors.js";
import { ignoredPart } from "../kept/parts.js";
import type { Project } from "../project.js";
import { nameIn } from "../record/changes.js";
import { readIndex } from "../record/git-index.js";
import { ignoredAfterwards } from "./ignored-afterwards.js";
import type { FolderPlan } from "./journal.js";
import { mergeText } from "./merge-text.js";
import { obstacles } from "./obstacles.js";
import { transact, type Write } from "./transaction.js";

/** One file's way from one content to another. A missing side is a missing file. */
export interface Edit {
  path: string;
  from?: Content;
  to?: Content;
  /** What `setup` had made of the file, if it changed it. */
  prepared?: Content;
  ignored?: boolean;
}

/** An ignored file of the agent's that was not applied, since the user has their own. */
export interface KeptIgnoredFile {
  /** As `changes()` names it. */
  path: string;
  /** Where the agent's file is. */
  keptAt: string;
}

/** What `apply` gives. */
export interface Applied {
  /** Where the replaced files are, if any of them held work that git does not have. */
  keptAt?: string;
  /** The ignored files that differ on both sides, if there are any. The user's were left as they are. */
  keptIgnored?: KeptIgnoredFile[];
}

function sameBytes(a?: Content, b?: Content): boolean {
  if (!a || !b) return a === b;
  if (isLink(a.mode) !== isLink(b.mode)) return false;
  return isLarge(a) || isLarge(b) ? a.oid === b.oid : a.bytes().equals(b.bytes());
}

function current({ repository }: Project, disk: Disk, path: string): Content | undefined {
  const file = fileOn(disk, path, repository?.objectFormat);
  return file && !isLarge(file) ? inMemory(file.mode, file.bytes()) : file;
}

/** The edit as it applies to the user's file, which may have changed since the copy was made. */
async function rebase(
  { path, from, to: theirs, prepared, ignored }: Edit,
  mine?: Content,
): Promise<Edit | undefined> {
  // The user may have run the same setup.
  const base = prepared && sameBytes(mine, prepared) && !sameBytes(mine, from) ? prepared : from;
  if (!theirs) return !mine || sameBytes(mine, base) ? { path, from: mine } : undefined;
  if (!mine) return base && !ignored ? undefined : { path, to: theirs };
  const keepsMode = theirs.mode === base?.mode || (ignored && !base);
  const mode = keepsMode && isLink(mine.mode) === isLink(theirs.mode) ? mine.mode : theirs.mode;
  if (sameBytes(mine, base) || sameBytes(mine, theirs))
    return { path, from: mine, to: { ...theirs, mode } };
  const merged = base && !ignored ? await mergeText({ mine, base, theirs }) : undefined;
  return merged?.isClean ? { path, from: mine, to: inMemory(mode, merged.bytes) } : undefined;
}

/** Tells whether git has a file's bytes. */
async function storedByGit({ root, repository }: Project) {
  const index = repository ? await readIndex(root).catch(() => []) : [];
  const oids = new Set(index.map(({ oid }) => oid));
  return (disk: Disk, path: string) =>
    oids.size > 0 && oids.has(objectIdOf(disk, path, repository?.objectFormat) ?? "");
}

const pathsOf = (edits: Edit[]) => edits.map(({ path }) => path);

/** The edits that cannot be made, each with the paths that stand in its way. */
function findClashes(project: Project, rebased: Edit[]): [path: string, conflicts: string[]][] {
  const disk = new Disk(project.root);
  const leaving = new Set(pathsOf(rebased.filter(({ from }) => from)));
  return rebased.flatMap(({ path, from, to }) => {
    // The user may have saved a file while the others were being merged.
    const isSaved = !sameBytes(from, current(project, disk, path));
    const conflicts = isSaved ? [path] : obstacles(disk, to ? [path] : [], leaving);
    return conflicts.length > 0 ? [[path, conflicts]] : [];
  });
}

/** Gives the edits to make, and the ignored ones to leave out. Any other clash is a conflict. */
async function reconcile(project: Project, edits: Edit[], advice: string) {
  const disk = new Disk(project.root);
  const rebased: Edit[] = [];
  const collided: [string, string[]][] = [];
  for (const edit of edits) {
    const result = await rebase(edit, current(project, disk, edit.path));
    if (result) rebased.push(result);
    else collided.push([edit.path, [edit.path]]);
  }
  const ignored = new Set<string>();
  for (let fitting = rebased; ; collided.length = 0) {
    const clashes = new Map([...collided, ...findClashes(project, fitting)]);
    // Nothing is waited for between the last look at the project and the writing.
    if (clashes.size === 0)
      return { fitting, leftOut: edits.filter(({ path }) => ignored.has(path)) };
    fitting = fitting.filter(({ path }) => !clashes.has(path));
    for (const path of await ignoredAfterwards(project, fitting, [...clashes.keys()]))
      ignored.add(path);
    const blocking = [...clashes].flatMap(([path, paths]) => (ignored.has(path) ? [] : paths));
    if (blocking.length === 0) continue;
    const paths = [...new Set(blocking)];
    const message = `Nothing was applied, since these files have changed on both sides: ${someOf(paths.map(toText))}.`;
    throw conflict(message, paths, advice);
  }
}

export function foldersEmptiedBy({ prefix }: Project, writes: Write[]): FolderPlan {
  const emptied = writes.flatMap(({ path, content }) => (content ? [] : ancestorsOf(path)));
  const unwanted = [...new Set(emptied)].filter((path) => !prefix.startsWith(`${path}/`));
  return { wanted: [], unwanted };
}

function jobOf(project: Project, edits: Edit[]) {
  const writes = edits
    .filter(({ from, to }) => from?.mode !== to?.mode || !sameBytes(from, to))
    .map(({ path, to }) => ({ path, content: to }));
  return { job: "apply" as const, writes, moves: [], folders: foldersEmptiedBy(project, writes) };
}

export const adviceWithoutCopy =
  "Undo your own changes to those files and apply the work again, or merge its kept files by hand.";

interface MergeOptions {
  /** What to do about a conflict. */
  advice?: string;
  /** Gives the job its receipt, once it is known which files are left out. */
  receiptFor?(leftOut: string[]): string;
}

/**
 * Brings a copy's edits into the user's project: all of them, or on a conflict none. `leftOut` are
 * the paths of the ignored files for which the user's own stay.
 */
export async function mergeInto(
  project: Project,
  edits: Edit[],
  agent?: string,
  { advice = adviceWithoutCopy, receiptFor }: MergeOptions = {},
): Promise<{ applied: Applied; leftOut: string[] }> {
  if (edits.length === 0) return { applied: {}, leftOut: [] };
  if (!existsSync(project.root))
    throw new Error(`Nothing was applied, since ${project.root} no longer exists.`);
  return transact(project.root, async (commit) => {
    const existsElsewhere = await storedByGit(project);
    const { fitting, leftOut } = await reconcile(project, edits, advice);
    // They get a folder of their own, which outlives the copy and the other entries.
    const kept = leftOut.some(({ to }) => to)
      ? new KeptFolder({ kind: "work", project: project.cwd, ...(agent && { agent }) })
      : undefined;
    try {
      const keptIgnored = leftOut.flatMap(({ path, to }) => {
        if (!to || !kept) return [];
        createFile(new Disk(kept.at(ignoredPart)), path, to);
        return {
          path: nameIn(project.prefix, path),
          keptAt: join(kept.at(ignoredPart), toText(path)),
        };
      });
      const receipt = receiptFor?.(pathsOf(leftOut));
      const keptAt = commit({ ...jobOf(project, fitting), existsElsewhere, receipt });
      kept?.release();
      const applied = { ...(keptAt && { keptAt }), ...(kept && { keptIgnored }) };
      return { applied, leftOut: pathsOf(leftOut) };
    } catch (error) {
      kept?.removeNow();
      throw error;
    }
  });
}
