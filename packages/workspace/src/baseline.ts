import { mkdirSync, type Stats } from "node:fs";
import { setImmediate as nextLoop } from "node:timers/promises";
import { Disk } from "./disk.js";
import { freezeIgnoreRules, isRuleFile } from "./ignore-rules.js";
import {
  listFiltered,
  listSubmodules,
  listTouched,
  listTracked,
  listUntracked,
} from "./listing.js";
import type { Project } from "./project.js";
import { type Entry, Store } from "./store.js";

/** One path whose bytes or mode are not as they were. */
export interface Difference {
  path: string;
  before?: Entry;
  after?: Entry;
}

export const differs = ({ before, after }: Difference) =>
  before?.oid !== after?.oid || before?.mode !== after?.mode;

/** The state of a project's files at one moment. */
export interface Baseline {
  store: Store;
  entries: Map<string, Entry>;
  /** The mode of each folder that held a file. */
  folders: Map<string, number | undefined>;
  takenAt: number;
  /** How the disk differs from it now, by path. */
  compare(): Promise<Difference[]>;
}

// File times can be this coarse, so a file this fresh may change without its times showing it.
const freshMs = 2500;

const signature = ({ ino, size, mode, mtimeMs, ctimeMs }: Stats) =>
  `${ino} ${size} ${mode} ${mtimeMs} ${ctimeMs}`;

/** Each object's size. One that differs from its file's had its line endings converted. */
async function objectSizes(store: Store, oids: string[]): Promise<string[]> {
  const args = ["cat-file", "--buffer", "--batch-check=%(objectsize)"];
  return oids.length === 0
    ? []
    : (await store.git(args, { input: `${oids.join("\n")}\n` })).split("\n");
}

async function record(store: Store, also: Iterable<string>): Promise<Baseline> {
  const takenAt = Date.now();
  const disk = new Disk(store.project.root);
  // A rule file that ignores itself still has to be frozen.
  const withRuleFiles = ["--exclude=!.gitignore"];
  const { files: tracked, submodules } = await listTracked(store);
  const indexed = [...tracked].filter((file): file is [string, string] => file[1] !== undefined);
  const listings = Promise.all([
    objectSizes(
      store,
      indexed.map(([, oid]) => oid),
    ),
    listTouched(store),
    listFiltered(store.project),
    listUntracked(store, withRuleFiles),
    listSubmodules(store, withRuleFiles, submodules, disk),
  ]);
  // Meanwhile, the whole modes, which git does not keep.
  const looks = (async () => {
    const seen: { mode: number; size: number; isFresh: boolean }[] = [];
    for (const [n, [path]] of indexed.entries()) {
      if (n % 500 === 0) await nextLoop();
      const stats = disk.file(path);
      if (stats)
        seen[n] = {
          mode: stats.mode,
          size: stats.size,
          isFresh: stats.ctimeMs > takenAt - freshMs,
        };
    }
    return seen;
  })();
  const [[sizes, touched, filtered, ...others], seen] = await Promise.all([listings, looks]);

  // Most files are already in the user's objects. The rest are stored, and watched, here.
  const entries = new Map<string, Entry>();
  const own = new Set([...touched, ...filtered]);
  for (const [n, [path, oid]] of indexed.entries()) {
    const look = seen[n];
    if (!look || look.isFresh || look.size !== Number(sizes[n])) own.add(path);
    else if (!own.has(path)) entries.set(path, { oid, mode: look.mode });
  }
  const untracked = others.flat();
  const ruleFiles = [...tracked.keys(), ...untracked].filter(isRuleFile);
  const withoutIgnored = freezeIgnoreRules(store, disk, ruleFiles);
  const visibleRuleFiles = await withoutIgnored(untracked.filter(isRuleFile));
  const unindexed = indexed.length === tracked.size ? [] : tracked.keys();
  for (const path of [
    ...untracked.filter((each) => !isRuleFile(each)),
    ...visibleRuleFiles,
    ...unindexed,
    ...also,
  ]) {
    if (!entries.has(path)) own.add(path);
  }

  const signatures = new Map<string, string>();
  const toSave = [...own].flatMap((path) => {
    const stats = disk.file(path);
    if (stats && stats.ctimeMs <= takenAt - freshMs) signatures.set(path, signature(stats));
    return stats ? [[path, stats.mode] as const] : [];
  });
  for (const [path, entry] of await store.save(disk, toSave)) entries.set(path, entry);

  async function compare(): Promise<Difference[]> {
    mkdirSync(disk.root, { recursive: true });
    const now = new Disk(disk.root);
    const [touchedNow, ...listed] = await Promise.all([
      listTouched(store),
      listUntracked(store, []),
      listSubmodules(store, [], submodules, now),
    ]);
    const added = await withoutIgnored(listed.flat().filter((path) => !own.has(path)));
    const suspects = [...new Set([...own, ...touchedNow, ...added])]
      .map((path) => ({ path, stats: now.file(path) }))
      .filter(({ path, stats }) => !stats || signature(stats) !== signatures.get(path));
    const present = suspects.flatMap(({ path, stats }) =>
      stats ? [[path, stats.mode] as const] : [],
    );
    const saved = await store.save(now, present);
    return suspects
      .map(({ path }) => ({ path, before: entries.get(path), after: saved.get(path) }))
      .filter(differs)
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  return { store, entries, folders: disk.folders, takenAt, compare };
}

/** Records a project's files. The paths in `also` count even if they are ignored. */
export async function takeBaseline(
  project: Project,
  also: Iterable<string> = [],
): Promise<Baseline> {
  const store = new Store(project);
  try {
    store.seed();
    return await record(store, also);
  } catch (error) {
    await store.close();
    throw error;
  }
}
