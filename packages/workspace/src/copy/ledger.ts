import { rmSync, writeFileSync } from "node:fs";
import type { KeptHold } from "@anyagent/core/internal";
import { readRecord, recordText, writeRecord } from "../kept/format.js";
import { baselinePart } from "../kept/parts.js";
import { PathMap } from "../record/path-map.js";
import type { Difference, FileState, State } from "../record/state.js";
import { newReceiptFor, receiptsIn } from "../write/receipt.js";
import { settle } from "../write/recover.js";
import type { TurnedLink } from "./links.js";

/** Files to lay over a state. `null` is a file that is gone. A later one for a path wins. */
export type Overlay = [path: string, file: FileState | null][];

/** All that has happened to a copy since it was made. Every call reads it anew. */
export interface Ledger {
  /** The project's files as `update` last saw them, where that is not as they were copied. */
  updated: Overlay;
  /** What the project has received since. */
  applied: Overlay;
  /** The ignored files that the project did not receive, and that are kept elsewhere. */
  setAside: Overlay;
  committed: Overlay;
  /** The project's commit when it was copied or last updated, if it had one. */
  head?: string;
  /** The folders of the repositories inside the project's. */
  nested: string[];
  turned: [path: string, link: TurnedLink][];
}

const ledgerRecord = `${baselinePart}/ledger.json`;

/** An update's journal, which is not in the copy, where an agent could forge one. */
export const journalIn = (kept: KeptHold) => kept.at(`${baselinePart}/journal`);

export const overlayOf = (differences: Pick<Difference, "path" | "after">[]): Overlay =>
  differences.map(({ path, after }) => [path, after ?? null]);

export const joined = (...overlays: Overlay[]): Overlay => [...new Map(overlays.flat())];

export const filesOf = (...overlays: Overlay[]) =>
  overlays.flat().flatMap(([, file]) => file ?? []);

export function overlaid(state: State, overlay: Overlay): State {
  if (overlay.length === 0) return state;
  const files = new PathMap(state.files);
  for (const [path, file] of overlay) {
    // Its times may be those of the project's file, so they say nothing of the copy's.
    if (file) files.set(path, { ...file, isFresh: true, isWatched: false });
    else files.delete(path);
  }
  return { ...state, files };
}

export function readLedger(kept: KeptHold): Ledger {
  const ledger = readRecord<Ledger>(kept, ledgerRecord);
  const { updated, applied, setAside, committed, nested, turned } = ledger;
  if ([updated, applied, setAside, committed, nested, turned].every(Array.isArray)) return ledger;
  throw new Error(`${ledgerRecord} is incomplete`);
}

export const writeLedger = (kept: KeptHold, ledger: Ledger) =>
  writeRecord(kept, ledgerRecord, ledger);

/** Writes the ledger that is to hold once a job is done, and gives it as that job's receipt. */
export function draftLedger(kept: KeptHold, ledger: Ledger): string {
  const receipt = newReceiptFor(kept.at(ledgerRecord));
  writeFileSync(receipt, recordText(kept, ledger));
  return receipt;
}

/** Finishes an apply or an update that was killed, which brings the ledger up to date. */
export async function settleLedger(kept: KeptHold, project: string, copy: string): Promise<void> {
  await settle(copy, journalIn(kept));
  const receipts = receiptsIn(kept.at(baselinePart));
  if (receipts.length > 0) await settle(project);
  for (const receipt of receipts) rmSync(receipt, { force: true });
}
