import { AnyAgentError } from "@anyagent/core";
import { type Content, inMemory, isLarge } from "../content.js";
import { ancestorsOf, isLink, nameOf, toText } from "../disk.js";
import { conflict, someOf } from "../errors.js";
import { type Project, settingOf } from "../project.js";
import { nameIn } from "../record/changes.js";
import { findRenames } from "../record/renames.js";
import { standInFor } from "../record/stand-in.js";
import type { Difference } from "../record/state.js";
import { gitMode, type Store } from "../record/store.js";
import { mergeText } from "../write/merge-text.js";
import { Blobs, type Version } from "./blobs.js";
import {
  type CommitOptions,
  makeBranch,
  readTree,
  type TreeEntry,
  validateCommit,
} from "./branch.js";

/** What `commit` gives. */
export interface Committed {
  branch: string;
  /** The id of the branch's one new commit. */
  commit: string;
  /** The changes that the commit cannot hold, as `changes()` names them, if there are any. */
  leftOut?: string[];
}

/** An agent's work, and what it started from. */
export interface Work {
  project: Project;
  store: Store;
  differences: Difference[];
  /** The commit that was checked out, unless there was none yet. */
  head?: string;
  /** The folders of the repositories inside the project's. */
  nested: string[];
}

interface Change extends Difference {
  committed?: TreeEntry;
  from?: Content;
  to?: Content;
}

const submoduleMode = "160000";

function modeOf({ settings }: Project, { before, after, committed }: Change): string {
  const [from, to] = [before, after].map((file) => file && gitMode(file.mode));
  if (committed && from === to) return committed.mode;
  const heedsModes = !/^(false|no|off|0)$/i.test(settingOf(settings, "core.filemode") ?? "");
  if (heedsModes || isLink(after?.mode ?? 0)) return to ?? "";
  return committed?.mode === "100755" ? committed.mode : "100644";
}

/** The committed file with only the agent's edits, if they can be told from the user's. */
async function withoutUsersEdits(blobs: Blobs, change: Change, startId?: string) {
  const { path, before, committed, from, to } = change;
  if (!committed || !from || !to || isLarge(from)) return undefined;
  if (before?.oid === change.after?.oid)
    return blobs.checkOut(committed.oid, { path, content: to }, false);
  const mine = await blobs.checkOut(
    committed.oid,
    { path, content: from },
    startId !== before?.oid,
  );
  const merged = await mergeText({ mine: mine.content, base: from, theirs: to });
  return merged?.isClean ? { ...mine, content: inMemory(to.mode, merged.bytes) } : undefined;
}

/** What each file becomes in the commit, and the files that hold the user's uncommitted work too. */
async function separate(blobs: Blobs, changes: Change[]) {
  const existing = changes.flatMap(({ path, from }) => (from ? { path, content: from } : []));
  const ids = await blobs.idsOf(existing);
  const startIds = new Map(existing.map(({ path }, n) => [path, ids[n]]));
  const results = new Map<Change, Version | undefined>();
  const mixed: string[] = [];
  for (const change of changes) {
    const { path, before, committed, to } = change;
    const isAsCommitted = startIds.get(path) === committed?.oid;
    if (isAsCommitted || before?.oid === committed?.oid) {
      results.set(change, to && { path, content: to, isRaw: !isAsCommitted });
      continue;
    }
    const version = await withoutUsersEdits(blobs, change, startIds.get(path));
    if (version) results.set(change, version);
    else mixed.push(path);
  }
  return { results, mixed };
}

/** The committed files that are where the new ones need a folder, or the other way round. */
function inTheWay(tree: Map<string, TreeEntry>, changes: Change[]): string[] {
  const touched = new Set(changes.map(({ path }) => path));
  const added = new Set(changes.flatMap(({ path, committed }) => (committed ? [] : path)));
  const folders = new Set([...added].flatMap(ancestorsOf));
  return [...tree.keys()].filter(
    (path) =>
      !touched.has(path) && (folders.has(path) || ancestorsOf(path).some((at) => added.has(at))),
  );
}

/** Parts the changes that a commit can hold from those that it cannot. */
async function committable({ store, differences, nested }: Work, tree: Map<string, TreeEntry>) {
  const isRepository = (path: string) =>
    nested.includes(path) || tree.get(path)?.mode === submoduleMode;
  const own = differences.filter(
    ({ path, ignored }) => !ignored && ![...ancestorsOf(path), path].some(isRepository),
  );
  const isUntrackedAndGone = ({ path, after }: Difference) => !after && !tree.has(path);
  // Under its new name, the user's untracked file would pass for the agent's.
  const renames = own.some(isUntrackedAndGone) ? await findRenames(store, own) : undefined;
  return own.filter((each) => !isUntrackedAndGone(each) || renames?.has(each.path));
}

function inseparable(paths: string[]): AnyAgentError {
  const message = `Nothing was committed, since the work in these files builds on changes that were not committed: ${someOf(paths.map(toText))}.`;
  const advice = "Commit those changes and update the copy, or apply the work instead.";
  return conflict(message, paths, advice);
}

/** Makes a branch with the work. `taken` are the differences that it holds. */
export async function commitWork(work: Work, options: CommitOptions) {
  const { project, store, differences, head } = work;
  const cwd = project.root;
  if (!project.repository) {
    const message = `Nothing was committed, since no git repository tracks ${project.cwd}.`;
    throw new AnyAgentError("InvalidOptions", message);
  }
  await validateCommit(cwd, options);
  const tree = await readTree(cwd, head);
  const taken = await committable(work, tree);
  const paths = new Set(taken.map(({ path }) => path));
  const blobs = await Blobs.for({ cwd }, store, [...paths]);
  const files = new Map<string, TreeEntry | undefined>();
  const sides = taken.flatMap(({ before, after }) => [before, after]);
  await store.withContents(sides, async (contents) => {
    const changes = taken.map((each, n) => {
      const [from, to] = contents.slice(2 * n, 2 * n + 2);
      return { ...each, from, to, committed: tree.get(each.path) };
    });
    const { results, mixed } = await separate(blobs, changes);
    mixed.push(...inTheWay(tree, changes));
    if (mixed.length > 0) throw inseparable(mixed);
    const versions = [...results.values()].flatMap((version) => version ?? []);
    const rules = changes.filter(({ path }) => nameOf(path) === ".gitattributes");
    const changed = new Map(rules.map(({ path, to }) => [path, to]));
    // The branch must store its files as its own attributes say.
    const place = rules.length > 0 && standInFor(project, store, [...paths], changed);
    const writer = place ? await Blobs.for(place, store, [...paths]) : blobs;
    const ids = (await writer.idsOf(versions, { write: true })).values();
    for (const [change, version] of results) {
      const entry = version && { mode: modeOf(project, change), oid: ids.next().value ?? "" };
      const { path, committed } = change;
      if (entry?.oid !== committed?.oid || entry?.mode !== committed?.mode) files.set(path, entry);
    }
  });
  const leftOut = differences.flatMap(({ path }) =>
    paths.has(path) ? [] : nameIn(project.prefix, path),
  );
  if (files.size === 0) {
    const reason =
      leftOut.length > 0 ? `a commit cannot hold ${someOf(leftOut)}` : "no file has changed";
    throw new AnyAgentError("InvalidOptions", `Nothing was committed, since ${reason}.`);
  }
  const idLength = store.objectFormat === "sha256" ? 64 : 40;
  const made = { ...options, parent: head, files, index: store.newPath(), idLength };
  const commit = await makeBranch(cwd, made);
  const result: Committed = { branch: options.branch, commit, ...(leftOut[0] && { leftOut }) };
  return { result, taken };
}
