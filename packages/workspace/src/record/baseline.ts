import { existsSync } from "node:fs";
import { join } from "node:path";
import { keptRoots } from "@anyagent/core/internal";
import { isLarge } from "../content.js";
import { childOf, Disk, isLink, readIfAny, toText } from "../disk.js";
import { unreadable } from "../errors.js";
import { findRepository, type Project, type Repository } from "../project.js";
import { copyFilterFiles } from "./filter-files.js";
import { type IndexEntry, importObjects, listFiltered, readIndex } from "./git-index.js";
import { type IndexFile, readIndexFile } from "./index-file.js";
import { type LiveIndex, listNewlyTracked, stampOf, trackedName } from "./newly-tracked.js";
import { PathMap } from "./path-map.js";
import { type ScanOptions, scan } from "./scan.js";
import { type State, wasUncovered } from "./state.js";
import { objectsWorthPacking, Store } from "./store.js";
import { isWatchable, listTouched, type SavedIndex } from "./touched.js";

/** A state of a project, with the store that holds its bytes. */
export interface Baseline {
  project: Project;
  store: Store;
  state: State;
  /** The project's own repository and those inside it, by folder. */
  repositories: Map<string, Repository>;
  indexes: SavedIndex[];
  liveIndexes: LiveIndex[];
  /** The repository's `info/attributes`, as it was. */
  attributes: string;
  /** A folder in the store with what the repository's filters keep in `.git`, as it was. */
  filterFolder: string;
  /** Set if the folder is a copy, and not the user's own. */
  purpose?: "copy";
}

const tries = 3;

/** Stores the files that a scan left without an id. */
async function saveNew({ project, store }: Pick<Baseline, "project" | "store">, state: State) {
  const unsaved = state.files.where(({ oid }) => oid === "");
  const oids = await store.save(new Disk(project.root), unsaved);
  for (const [n, [, file]] of unsaved.entries()) file.oid = oids[n] ?? "";
  return state;
}

/** An editor's or a build's temporary file can go between being seen and being read. */
async function retrying<T>(look: () => Promise<T>, triesLeft = tries): Promise<T> {
  try {
    return await look();
  } catch (error) {
    if (triesLeft === 1 || !/no such file/i.test((error as Error).message)) throw error;
    return retrying(look, triesLeft - 1);
  }
}

const ownFolders = (store: Store) => [store.folder, ...keptRoots()];

/**
 * Gives each file that git has stored its id from the index, which saves reading it. It tells
 * whether git can watch any of them.
 */
function useIndex(
  { files }: State,
  folder: string,
  index: IndexFile,
  { filtered, sizes, startedAt }: { filtered: Set<string>; sizes: number[]; startedAt: number },
): boolean {
  let watchesAny = false;
  index.entries.forEach(({ path, oid, kind }, n) => {
    const file = files.get(childOf(folder, path));
    if (!file || file.isFresh || isLarge(file) || !index.isAsSeen(n, file)) return;
    if (filtered.size > 0 && filtered.has(path)) return;
    // An object whose size is not its file's had its line endings converted.
    if (file.size !== sizes[n] || isLink(file.mode) !== (kind === "link")) return;
    file.oid = oid;
    file.isWatched = isWatchable(file, startedAt);
    watchesAny ||= file.isWatched;
  });
  return watchesAny;
}

/** An earlier state of the project, all of whose bytes the store already has. */
export interface Earlier extends Pick<State, "folders"> {
  /** Gives each file that is untouched since then its id. */
  identify(state: State): void;
}

interface RecordOptions {
  withIgnored?: boolean;
  earlier?: Earlier;
}

async function record(
  project: Project,
  store: Store,
  { withIgnored = true, earlier }: RecordOptions,
): Promise<Baseline> {
  const repositories = new Map<string, Repository>();
  const tracked = new PathMap<true>();
  const excludeFiles = new Map<string, string>();
  const indexes: SavedIndex[] = [];
  const liveIndexes: LiveIndex[] = [];
  const startedAt = Date.now();
  const checks: (() => Promise<(state: State) => void>)[] = [];
  const started: Promise<unknown>[] = [];

  async function check(
    folder: string,
    repository: Repository,
    prefix: string,
    index: IndexEntry[],
    parsed?: IndexFile,
  ) {
    const [filtered, sizes] = await Promise.all([
      listFiltered(repository.top, prefix).catch(() => undefined),
      importObjects(store, repository, index).catch(() => undefined),
    ]);
    return (state: State) => {
      if (!parsed || !filtered || !sizes) return;
      if (useIndex(state, folder, parsed, { filtered, sizes, startedAt }))
        indexes.push({ folder, prefix, bytes: parsed.bytes });
    };
  }

  async function addRepository(folder: string, repository: Repository, prefix = "") {
    liveIndexes.push({ ...repository, folder, prefix, stamp: stampOf(repository.index) });
    const parsed = readIndexFile(repository, prefix);
    const index =
      parsed?.entries ??
      (await readIndex(repository.top, prefix).catch((error) => {
        throw unreadable(repository.index, error);
      }));
    const start = () => check(folder, repository, prefix, index, parsed);
    // The objects are copied while the scan goes on, unless the store is likely to have them.
    const running = earlier ? undefined : start();
    if (running) started.push(running);
    checks.push(() => running ?? start());
    repositories.set(folder, repository);
    excludeFiles.set(folder, repository.exclude);
    const names = index.map((entry) => trackedName(folder, entry));
    for (const name of names) tracked.set(name, true);
    return names;
  }

  async function onRepository(folder: string) {
    // One that git cannot open is a plain folder.
    const found = await findRepository(join(project.root, toText(folder))).catch(() => undefined);
    return found?.prefix === "" ? addRepository(folder, found.repository) : undefined;
  }

  try {
    if (project.repository) await addRepository("", project.repository, project.prefix);
    const skipped = ownFolders(store);
    const state = await scan(project, {
      tracked,
      excludeFiles,
      onRepository,
      withIgnored,
      listings: earlier?.folders,
      skipped,
    });
    earlier?.identify(state);
    const isKnown =
      earlier && state.files.where(({ oid }) => oid === "").length < objectsWorthPacking;
    for (const checked of isKnown ? [] : checks) (await checked())(state);
    await saveNew({ project, store }, state);
    const attributes = readIfAny(project.repository?.attributes);
    const { filterFolder } = store;
    if (project.repository && !existsSync(filterFolder))
      copyFilterFiles(project.repository, project.settings, filterFolder);
    return { project, store, state, repositories, indexes, liveIndexes, attributes, filterFolder };
  } finally {
    await Promise.all(started);
  }
}

export const recordIn = (store: Store, project: Project, options: RecordOptions) =>
  retrying(() => record(project, store, options));

/** Records a project's files in a new store. */
export async function takeBaseline(project: Project, { withIgnored = true } = {}) {
  const store = new Store(project.repository?.objectFormat ?? "sha1");
  try {
    store.create();
    return await recordIn(store, project, { withIgnored });
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Walks the project again, reading no file. It asks nothing of `.git`, which may be gone. */
export function rescan({ project, store, state, purpose }: Baseline, more?: Partial<ScanOptions>) {
  const { tracked, excludeFiles } = state;
  const skipped = ownFolders(store);
  return scan(project, {
    previous: state,
    purpose,
    tracked,
    excludeFiles,
    withIgnored: true,
    skipped,
    ...more,
  });
}

/** What git tracked or tracks now, except for the user's own ignored files. */
async function trackedByNow({ state, liveIndexes, purpose }: Baseline): Promise<PathMap<true>> {
  const added = await listNewlyTracked(liveIndexes, state.tracked);
  const tracked = added.length > 0 ? new PathMap(state.tracked) : state.tracked;
  for (const path of added)
    if (purpose === "copy" || !wasUncovered(state, path)) tracked.set(path, true);
  return tracked;
}

/** The project's state now, with its bytes in the baseline's store. */
export const currentState = (
  baseline: Baseline,
  more?: Pick<ScanOptions, "purpose">,
): Promise<State> =>
  retrying(async () => {
    const touched = listTouched(baseline.store, baseline.project.root, baseline.indexes);
    const tracked = await trackedByNow(baseline);
    return saveNew(baseline, await rescan(baseline, { ...more, touched, tracked }));
  });
