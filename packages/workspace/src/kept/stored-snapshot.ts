import { createHash } from "node:crypto";
import { existsSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { allKeptFolders, KeptFolder } from "@anyagent/core/internal";
import { atExit } from "../at-exit.js";
import type { Project } from "../project.js";
import { type Baseline, recordIn } from "../record/baseline.js";
import { looseFiles, packedBytes, packFiles, removeFiles, shareFiles } from "../record/sharing.js";
import { packBytesWorthCopying, type Store } from "../record/store.js";
import { baselinePart } from "./parts.js";
import {
  baselineRecord,
  borrowStore,
  copyStore,
  entriesOf,
  saveBaseline,
  storeIn,
} from "./stored-baseline.js";

/** A snapshot, and the item that holds it if it is kept. */
export interface Taken {
  baseline: Baseline;
  kept?: KeptFolder;
  /** See `Snapshot.keptAt`. */
  keptAt?: string;
}

/** Marks a store whose packs are mostly bytes that it does not need, so that none inherits them. */
const wastefulMark = "wasteful";

const formatOf = ({ repository }: Project) => repository?.objectFormat ?? "sha1";

/** The ids of one project's snapshots start alike, so that they are found without reading a label. */
const familyOf = (project: Project) =>
  createHash("sha1")
    .update(`1 ${formatOf(project)} ${project.root}`)
    .digest("hex")
    .slice(0, 4);

/** The store of the project's latest whole snapshot. */
function findDonor(project: Project): string | undefined {
  const family = familyOf(project);
  const dated = allKeptFolders().flatMap((path) => {
    if (!basename(path).startsWith(family) || basename(path).length === 8) return [];
    const stats = statSync(join(path, baselineRecord), { throwIfNoEntry: false });
    return stats ? { store: join(path, baselinePart), at: stats.mtimeMs } : [];
  });
  return dated.sort((a, b) => b.at - a.at)[0]?.store;
}

/** Starts a store with all that an earlier one has, unless that is damaged or is being cleared. */
async function inherit(store: Store, donor: string): Promise<void> {
  try {
    const loose = looseFiles(donor);
    const packs = existsSync(join(donor, wastefulMark)) ? [] : packFiles(donor);
    shareFiles(donor, store.folder, [...packs, ...loose.values()]);
    store.hasInheritedPacks = packs.length > 0;
    if (await store.canRead([...loose].flatMap(([oid, at]) => (at.startsWith("large") ? [] : oid))))
      return;
  } catch {
    // What is missing is stored from the project.
  }
  store.hasInheritedPacks = false;
  removeFiles(store.folder, [...packFiles(store.folder), ...looseFiles(store.folder).values()]);
}

/** Drops what was inherited and is not needed, so that clearing the older snapshots frees it. */
function prune({ store, state }: Baseline): void {
  const needless = looseFiles(store.folder);
  let [count, bytes] = [0, 0];
  for (const [, table] of state.files.tables()) {
    for (const { oid, size } of table.values()) {
      if (needless.size > 0) needless.delete(oid);
      count++;
      bytes += size;
    }
  }
  removeFiles(store.folder, [...needless.values()]);
  if (packedBytes(store.folder) > 2 * (bytes + packBytesWorthCopying(count)))
    writeFileSync(join(store.folder, wastefulMark), "");
}

async function inNewItem<T>(project: Project, fill: (kept: KeptFolder) => Promise<T>): Promise<T> {
  const kept = new KeptFolder({ kind: "snapshot", project: project.cwd }, familyOf(project));
  const callOff = atExit(() => kept.removeNow());
  try {
    return await fill(kept);
  } catch (error) {
    await kept.remove();
    throw error;
  } finally {
    callOff();
  }
}

/** Records a project straight into a new item, which shares its bytes with the last one. */
export function takeKept(project: Project): Promise<Taken> {
  return inNewItem(project, async (kept) => {
    const [store, donor] = [storeIn(kept, formatOf(project)), findDonor(project)];
    store.create();
    if (donor) await inherit(store, donor);
    const baseline = await recordIn(store, project);
    prune(baseline);
    saveBaseline(kept, baseline, {}, donor);
    return { kept, baseline: { ...baseline, ...(await borrowStore(kept, store.objectFormat)) } };
  });
}

/** Keeps what the restore of a kept snapshot replaced, as a snapshot of its own. */
export function keepReplaced(
  baseline: Baseline,
  from: KeptFolder,
  keptAt?: string,
): Promise<Taken> {
  return inNewItem(baseline.project, async (kept) => {
    copyStore(kept, baseline, entriesOf(baseline.state));
    saveBaseline(kept, baseline, { keptAt }, from.at(baselinePart));
    const own = await borrowStore(kept, baseline.store.objectFormat);
    return { kept, keptAt, baseline: { ...baseline, ...own } };
  });
}
