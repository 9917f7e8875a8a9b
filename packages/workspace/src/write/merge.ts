import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { type Content, inMemory, objectIdOf } from "../content.js";
import { ancestorsOf, Disk, isLink, toText } from "../disk.js";
import { someOf } from "../errors.js";
import { git } from "../git.js";
import type { Project } from "../project.js";
import { readIndex } from "../record/git-index.js";
import { obstacles } from "./obstacles.js";
import { transact } from "./transaction.js";

/** One file's way from one content to another. A missing side is a missing file. */
export interface Edit {
  path: string;
  from?: Content;
  to?: Content;
  ignored?: boolean;
}

/** What `apply` gives. */
export interface Applied {
  /** Where the replaced files are, if any of them held work that git does not have. */
  keptAt?: string;
}

const sameBytes = (a?: Content, b?: Content) =>
  a && b ? isLink(a.mode) === isLink(b.mode) && a.bytes().equals(b.bytes()) : a === b;

function current(disk: Disk, path: string): Content | undefined {
  const mode = disk.file(path)?.mode;
  return mode === undefined ? undefined : inMemory(mode, disk.read(path, mode));
}

/** Both sides' edits to one text file, or `undefined` where they collide or it is not text. */
async function mergeText(versions: Record<"mine" | "base" | "theirs", Content>) {
  if (Object.values(versions).some(({ mode }) => isLink(mode))) return undefined;
  const cwd = mkdtempSync(join(tmpdir(), "anyagent-merge-"));
  try {
    for (const [name, { bytes }] of Object.entries(versions))
      writeFileSync(join(cwd, name), bytes());
    return Buffer.from(
      await git(["merge-file", "-p", "mine", "base", "theirs"], { cwd }),
      "latin1",
    );
  } catch (error) {
    if ((error as AnyAgentError).exitCode === undefined) throw error;
    return undefined;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The edit as it applies to the user's file, which may have changed since the copy was made. */
async function rebase(
  { path, from: base, to: theirs, ignored }: Edit,
  mine?: Content,
): Promise<Edit | undefined> {
  if (!theirs) return !mine || sameBytes(mine, base) ? { path, from: mine } : undefined;
  // An ignored file that `setup` made was never in the project, so the user did not delete it.
  if (!mine) return base && !ignored ? undefined : { path, to: theirs };
  const keepsMode = theirs.mode === base?.mode || (ignored && !base);
  const mode = keepsMode && isLink(mine.mode) === isLink(theirs.mode) ? mine.mode : theirs.mode;
  if (sameBytes(mine, base) || sameBytes(mine, theirs))
    return { path, from: mine, to: { ...theirs, mode } };
  const bytes = base && !ignored ? await mergeText({ mine, base, theirs }) : undefined;
  return bytes && { path, from: mine, to: inMemory(mode, bytes) };
}

/** Tells whether git has a file's bytes. */
async function storedByGit({ root, repository }: Project) {
  const index = repository ? await readIndex(root).catch(() => []) : [];
  const oids = new Set(index.map(({ oid }) => oid));
  return (disk: Disk, path: string) =>
    oids.has(objectIdOf(disk, path, repository?.objectFormat) ?? "");
}

function refuseConflicts(root: string, rebased: Edit[], collided: string[]): void {
  const disk = new Disk(root);
  // The user may have saved a file while the others were being merged.
  const saved = rebased.filter(({ path, from }) => !sameBytes(from, current(disk, path)));
  const paths = (edits: Edit[]) => edits.map(({ path }) => path);
  const leaving = new Set(paths(rebased.filter(({ from }) => from)));
  const blocked = obstacles(disk, paths(rebased.filter(({ to }) => to)), leaving);
  const conflicts = [...new Set([...collided, ...paths(saved), ...blocked])].map(toText);
  if (conflicts.length === 0) return;
  const message = `Nothing was applied, since these files have changed on both sides: ${someOf(conflicts)}.`;
  throw new AnyAgentError("Invocation", message, { raw: { conflicts } });
}

/** Brings a copy's edits into the user's project: all of them, or on a conflict none. */
export async function mergeInto(project: Project, edits: Edit[]): Promise<Applied> {
  const { root, prefix } = project;
  if (edits.length === 0) return {};
  return transact(root, async (commit) => {
    const existsElsewhere = await storedByGit(project);
    const disk = new Disk(root);
    const rebased: Edit[] = [];
    const collided: string[] = [];
    for (const edit of edits) {
      const result = await rebase(edit, current(disk, edit.path));
      if (result) rebased.push(result);
      else collided.push(edit.path);
    }
    refuseConflicts(root, rebased, collided);
    const writes = rebased
      .filter(({ from, to }) => from?.mode !== to?.mode || !sameBytes(from, to))
      .map(({ path, to }) => ({ path, content: to }));
    const emptied = writes.flatMap(({ path, content }) => (content ? [] : ancestorsOf(path)));
    const unwanted = [...new Set(emptied)].filter((path) => !prefix.startsWith(`${path}/`));
    const folders = { wanted: [], unwanted };
    const keptAt = commit({ job: "apply", writes, moves: [], folders, existsElsewhere });
    return keptAt ? { keptAt } : {};
  });
}
