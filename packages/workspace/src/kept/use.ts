import { existsSync, readdirSync, readFileSync } from "node:fs";
import { AnyAgentError } from "@anyagent/core";
import { type KeptFolder, type KeptWork, removeFolder } from "@anyagent/core/internal";
import { Copy } from "../copy/copy.js";
import { discardEdits, removeIfEmpty } from "../copy/kept-parts.js";
import { applyCopy, choose, tidy } from "../copy/outcomes.js";
import { withKept } from "../errors.js";
import { type Change, listChanges, unifiedDiff } from "../record/changes.js";
import { Store } from "../record/store.js";
import { openSnapshot } from "../snapshot.js";
import { type Applied, adviceWithoutCopy, mergeInto } from "../write/merge.js";
import { openKept } from "./open.js";
import { beforePart, copyPart, filesPart, patchPart, recordPart, shownParts } from "./parts.js";
import { differencesOf, type PlainWork, readPlainWork } from "./plain-work.js";
import { baselineRecord } from "./stored-baseline.js";
import { hasEdits } from "./stored-edits.js";

/** What `showKept` gives. */
export interface ShownWork extends KeptWork {
  /** The agent's changes, what a backup would change, or what has changed since a snapshot. */
  changes: Change[];
  /** The same as a unified diff, without ignored files. */
  diff: string;
  /** Why `diff` is empty although files changed, as when one is too large. */
  diffError?: string;
  /** The names of the item's parts, such as `copy` or `ignored`. */
  parts: string[];
}

/** What `applyKept` gives. */
export interface AppliedWork extends Applied {
  /** The item's folder, if it is still kept. */
  remainsAt?: string;
}

/** An item of any kind, opened. */
interface Item {
  changes(): Promise<Change[]>;
  diff(): Promise<string>;
  apply(): Promise<Applied>;
  close(): Promise<void>;
}

async function ofSnapshot({ work }: KeptFolder): Promise<Item> {
  const snapshot = await openSnapshot(work.id);
  async function apply() {
    const undone = await snapshot.restore();
    await undone.close({ force: true });
    return undone.keptAt ? { keptAt: undone.keptAt } : {};
  }
  return { ...snapshot, apply };
}

async function ofCopy(kept: KeptFolder): Promise<Item> {
  const copy = await Copy.open(kept, () => {});
  copy.handOver();
  const { baseline, project } = copy;
  return {
    changes: () =>
      copy.inTurn(async () => listChanges(baseline.store, await choose(copy), project.prefix)),
    diff: () => copy.inTurn(async () => unifiedDiff(baseline, await choose(copy))),
    async apply() {
      const applied = await copy.inTurn(() => applyCopy(copy, {}, adviceWithoutCopy));
      // Whatever goes wrong now, the copy only stays.
      await copy.inTurn(() => tidy(copy, false)).catch(() => {});
      return applied;
    },
    close: () => baseline.store.close(),
  };
}

function refuseToApply({ work, path }: KeptFolder, why: string): never {
  const message = `"${work.id}" cannot be applied, since ${why}. Take what you need from ${path}`;
  throw new AnyAgentError("InvalidOptions", message, { keptAt: path });
}

async function applyPlain(kept: KeptFolder, { project, edits }: PlainWork, store: Store) {
  const { kind, agent, unsafe } = kept.work;
  const has = (part: string) => existsSync(kept.at(part));
  if (!hasEdits(kept) && ![patchPart, filesPart, beforePart].some(has))
    refuseToApply(kept, "it holds no patch and no changed files");
  const all = await edits(store);
  if (unsafe || all.some(({ path }) => /(^|\/)\.git($|\/)/i.test(path)))
    refuseToApply(kept, "a sandbox moved its files aside, as they could run outside it");
  const { applied } = await mergeInto(project, all, agent);
  if (kind === "backup") return applied;
  await discardEdits(kept);
  // A copy that stays, for the work in its stash, must not offer the same changes again.
  if (!kept.isShared) await removeFolder(kept.at(recordPart));
  await removeIfEmpty(kept);
  return applied;
}

async function ofPlainWork(kept: KeptFolder): Promise<Item> {
  const work = await kept.inTurn(() => readPlainWork(kept));
  const { project } = work;
  const store = new Store(project.repository?.objectFormat ?? "sha1");
  store.create();
  async function diff() {
    const patch = kept.at(patchPart);
    if (existsSync(patch)) return readFileSync(patch, "utf8");
    const baseline = { project, store, attributes: "", filterFolder: store.filterFolder };
    return unifiedDiff(baseline, differencesOf(store, await work.edits(store)));
  }
  return {
    changes: () => work.changes(store),
    diff,
    apply: () => kept.inTurn(() => applyPlain(kept, work, store)),
    close: () => store.close(),
  };
}

function openItem(kept: KeptFolder): Promise<Item> {
  if (kept.work.kind === "snapshot") return ofSnapshot(kept);
  // Where there are both, a competition's check has since run in the copy.
  const isWhole =
    !hasEdits(kept) && [baselineRecord, copyPart].every((at) => existsSync(kept.at(at)));
  return isWhole ? ofCopy(kept) : ofPlainWork(kept);
}

const withItem = <T>(id: string, use: (item: Item, kept: KeptFolder) => Promise<T>) =>
  openKept(id, async (kept) => {
    const item = await openItem(kept);
    return use(item, kept).finally(() => {
      kept.release();
      return item.close();
    });
  });

/** Tells what an item of kept work holds, and changes nothing. */
export function showKept(id: string): Promise<ShownWork> {
  return withItem(id, async (item, { work, path }) => {
    const changes = await item.changes();
    const shown = await item.diff().then(
      (diff) => ({ diff }),
      ({ message }: Error) => ({ diff: "", diffError: message }),
    );
    const parts = readdirSync(path).filter((name) => shownParts.includes(name));
    return { ...work, changes, ...shown, parts: parts.sort() };
  });
}

/**
 * Brings an item into its project: it merges an agent's work, puts a backup's files back, or restores
 * a snapshot. Work that has been applied is no longer kept.
 */
export function applyKept(id: string): Promise<AppliedWork> {
  return withItem(id, async (item, { path }) => {
    const applied = await item.apply().catch((error) => {
      throw error.keptAt ? error : withKept(error, "work", path);
    });
    return { ...applied, ...(existsSync(path) && { remainsAt: path }) };
  });
}
