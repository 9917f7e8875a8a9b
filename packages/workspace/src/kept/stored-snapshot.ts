import { createHash } from "node:crypto";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { allKeptFolders, KeptFolder } from "@anyagent/core/internal";
import { orUndefined } from "@anyagent/core/protocol";
import { atExit } from "../at-exit.js";
import type { Project } from "../project.js";
import { type Baseline, recordIn } from "../record/baseline.js";
import { bytesOf, looseFiles, objectFiles, removeFiles, shareFiles } from "../record/sharing.js";
import type { State } from "../record/state.js";
import { packBytesWorthCopying, type Store } from "../record/store.js";
import { DonorTable } from "./file-table.js";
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

/** Holds the size of a store's objects, by which the next snapshot knows that it got them all. */
const sizeFile = "size";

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

/** Starts a store with all that an earlier one has, or with nothing if that is damaged or going. */
function inherit(store: Store, donor: string): DonorTable | undefined {
  const table = orUndefined(() => {
    const size = Number(readFileSync(join(donor, sizeFile), "utf8"));
    const files = objectFiles(donor);
    shareFiles(donor, store.folder, files);
    return bytesOf(store.folder, files) === size ? new DonorTable(donor) : undefined;
  });
  if (table) store.hasInheritedPacks = true;
  else removeFiles(store.folder, objectFiles(store.folder));
  return table;
}

const startOf = (oid: string) => (oid.charCodeAt(0) << 7) | oid.charCodeAt(1);

/** Drops the objects that are not needed, so that clearing the older snapshots frees them. */
function prune(folder: string, { files }: State): void {
  const needless = looseFiles(folder);
  // To look every id up would take several times as long.
  const starts = new Set([...needless.keys()].map(startOf));
  let [count, bytes] = [0, 0];
  for (const [, table] of files.tables()) {
    table.forEach(({ oid, size }) => {
      if (starts.has(startOf(oid))) needless.delete(oid);
      count++;
      bytes += size;
    });
  }
  removeFiles(folder, [...needless.values()]);
  // Packs cannot be pruned. Once they are mostly waste, the next snapshot starts anew.
  const size = bytesOf(folder, objectFiles(folder));
  if (size <= 2 * (bytes + packBytesWorthCopying(count)))
    writeFileSync(join(folder, sizeFile), `${size}`);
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
    const earlier = donor ? inherit(store, donor) : undefined;
    const baseline = await recordIn(store, project, { earlier });
    prune(store.folder, baseline.state);
    saveBaseline(kept, baseline, {}, earlier);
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
    prune(kept.at(baselinePart), baseline.state);
    const donor = orUndefined(() => new DonorTable(from.at(baselinePart)));
    saveBaseline(kept, baseline, { keptAt }, donor);
    const own = await borrowStore(kept, baseline.store.objectFormat);
    return { kept, keptAt, baseline: { ...baseline, ...own } };
  });
}
