import { cpSync, existsSync } from "node:fs";
import type { KeptHold } from "@anyagent/core/internal";
import { ignoresCase, type Project } from "../project.js";
import type { Baseline } from "../record/baseline.js";
import { IgnoreRules, type RuleTexts } from "../record/ignore-rules.js";
import { looseFiles, packFiles, shareFiles } from "../record/sharing.js";
import type { State, Uncovered } from "../record/state.js";
import { type Entry, Store } from "../record/store.js";
import { type DonorTable, readTable, writeTable } from "./file-table.js";
import { readRecord, writeRecord } from "./format.js";
import { baselinePart } from "./parts.js";

/** It is written last, so an item that has it is whole. */
export const baselineRecord = `${baselinePart}/baseline.json`;

interface StoredBaseline<More>
  extends Pick<Baseline, "project" | "liveIndexes" | "attributes" | "purpose"> {
  objectFormat: string;
  uncovered: [string, Uncovered][];
  unreadable: [path: string, message: string][];
  namesInside: [string, string[]][];
  origins: [string, string][];
  excludeFiles: [string, string][];
  rules: RuleTexts;
  /** What the snapshot or the copy adds. */
  more: More;
}

/** The store in an item, which outlives the process. */
export const storeIn = (kept: KeptHold, objectFormat: string) =>
  new Store(objectFormat, kept.at(baselinePart));

/** The other settings are not needed again, and may hold a token. */
export const storable = (project: Project): Project => ({
  ...project,
  settings: project.settings.filter(({ name }) =>
    /^(filter\..*|core\.(autocrlf|eol|attributesfile|ignorecase|filemode))$/.test(name),
  ),
});

export const entriesOf = (...states: Pick<State, "files">[]): Entry[] =>
  states.flatMap(({ files }) => [...files.tables()].flatMap(([, table]) => [...table.values()]));

/** Gives an item a store with the bytes of these entries, which the baseline's store has. */
export function copyStore(kept: KeptHold, { store, filterFolder }: Baseline, entries: Entry[]) {
  const own = storeIn(kept, store.objectFormat);
  own.create();
  for (const from of store.sources) {
    const loose = looseFiles(from);
    const needed = loose.size > 0 ? entries.flatMap(({ oid }) => loose.get(oid) ?? []) : [];
    shareFiles(from, own.folder, [...packFiles(from), ...needed]);
  }
  if (existsSync(filterFolder)) cpSync(filterFolder, own.filterFolder, { recursive: true });
}

/** Records a baseline whose bytes are in the item's store. */
export function saveBaseline<More>(
  kept: KeptHold,
  baseline: Baseline,
  more: More,
  donor?: DonorTable,
) {
  const { project, store, state, liveIndexes, attributes, purpose } = baseline;
  writeTable(kept.at(baselinePart), state, donor);
  const stored: StoredBaseline<More> = {
    ...{ project: storable(project), liveIndexes, attributes, purpose, more },
    objectFormat: store.objectFormat,
    uncovered: [...state.uncovered],
    unreadable: [...state.unreadable].map(([path, { message }]) => [path, message]),
    namesInside: [...state.namesInside].map(([path, names]) => [path, [...names]]),
    origins: [...state.origins],
    excludeFiles: [...state.excludeFiles],
    rules: state.rules.texts,
  };
  writeRecord(kept, baselineRecord, stored);
}

/** A temporary store that reads an item's. What is looked at later then leaves nothing in the item. */
export async function borrowStore(kept: KeptHold, objectFormat: string) {
  const [lender, store] = [storeIn(kept, objectFormat), new Store(objectFormat)];
  try {
    store.create();
    store.borrow(lender);
    const { filterFolder } = store;
    if (existsSync(lender.filterFolder))
      cpSync(lender.filterFolder, filterFolder, { recursive: true });
    return { store, filterFolder };
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** Close its store afterwards. `alsoNeeded` names other files whose bytes the item must have. */
export async function loadBaseline<More>(
  kept: KeptHold,
  alsoNeeded = (_more: More): Entry[] => [],
) {
  const stored = readRecord<StoredBaseline<More>>(kept, baselineRecord);
  const { project, liveIndexes, attributes, purpose, objectFormat, more } = stored;
  const state: State = {
    ...readTable(kept.at(baselinePart)),
    uncovered: new Map(stored.uncovered),
    unreadable: new Map(stored.unreadable.map(([path, message]) => [path, new Error(message)])),
    namesInside: new Map(stored.namesInside.map(([path, names]) => [path, new Set(names)])),
    origins: new Map(stored.origins),
    excludeFiles: new Map(stored.excludeFiles),
    rules: IgnoreRules.from(stored.rules, ignoresCase(project)),
  };
  const { length } = await storeIn(kept, objectFormat).lacking([
    ...entriesOf(state),
    ...alsoNeeded(more),
  ]);
  if (length > 0) throw new Error(`the bytes of ${length} of its files are missing`);
  const baseline: Baseline = {
    ...{ project, state, liveIndexes, attributes, purpose },
    ...{ repositories: new Map(), indexes: [] },
    ...(await borrowStore(kept, objectFormat)),
  };
  return { baseline, more };
}
