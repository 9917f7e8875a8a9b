import type { CommitOptions } from "../commit/branch.js";
import { type Committed, commitWork } from "../commit/commit.js";
import { toText } from "../disk.js";
import { conflict, someOf } from "../errors.js";
import { unifiedDiff } from "../record/changes.js";
import { type Difference, isSame, type State } from "../record/state.js";
import { type PathOptions, select } from "../selection.js";
import { type Applied, mergeInto } from "../write/merge.js";
import type { Copy } from "./copy.js";
import { discardEdits, keepEdits, keepPatch } from "./kept-parts.js";
import { draftLedger, filesOf, joined, type Overlay, overlayOf, writeLedger } from "./ledger.js";

// What can become of the work in a copy. Each of these runs in the copy's turn.

const adviceToUpdate = "Update the copy, resolve the markers in its files, and apply it again.";

/** Tells the differences whose outcome is not in an overlay. */
function notIn(overlay: Overlay): (difference: Difference) => boolean {
  const files = new Map(overlay);
  return ({ path, after }) => {
    const file = files.get(path);
    return (
      file === undefined || !isSame(file ?? undefined, after) || file?.ignored !== after?.ignored
    );
  };
}

/** The agent's changes to the chosen files. */
export async function choose(copy: Copy, options: PathOptions = {}): Promise<Difference[]> {
  const now = await copy.look();
  const isChosen = select(options, copy.project, [copy.start.files.keys(), now.files.keys()]);
  return (await copy.differences(now)).filter(({ path }) => isChosen(path));
}

const unapplied = async (copy: Copy, now: State) =>
  (await copy.differences(now, copy.applied)).filter(notIn(copy.ledger.setAside));

export const findConflicts = (copy: Copy, differences: Difference[]) =>
  copy.withEdits(
    differences.map((each) => ({ ...each, before: undefined })),
    (edits) => copy.markers.findIn(edits),
  );

async function refuseConflicts(copy: Copy, differences: Difference[], done: string) {
  const paths = await findConflicts(copy, differences);
  if (paths.length === 0) return;
  const message = `Nothing was ${done}, since an update left conflicts in these files of the copy: ${someOf(paths.map(toText))}.`;
  const advice = `Remove their markers, and any files beside them that end in "-${copy.kept.work.id}", then try again.`;
  throw conflict(message, paths, advice);
}

export async function applyCopy(
  copy: Copy,
  options: PathOptions = {},
  advice = adviceToUpdate,
): Promise<Applied> {
  const { project, ledger, kept } = copy;
  const now = await copy.look();
  const isChosen = select(options, project, [copy.applied.files.keys(), now.files.keys()]);
  const waiting = await unapplied(copy, now);
  await refuseConflicts(copy, waiting, "applied");
  const chosen = overlayOf(waiting.filter(({ path }) => isChosen(path)));
  // They are what the next apply starts from.
  await copy.store(filesOf(chosen));
  function receiptFor(paths: string[]): string {
    const [leftOut, handled] = [new Set(paths), new Map(chosen)];
    const applied = joined(
      ledger.applied,
      chosen.filter(([path]) => !leftOut.has(path)),
    );
    const setAside = joined(
      ledger.setAside.filter(([path]) => !handled.has(path)),
      chosen.filter(([path]) => leftOut.has(path)),
    );
    return draftLedger(kept, { ...ledger, applied, setAside });
  }
  const { applied } = await copy.withEdits(
    waiting.filter(({ path }) => isChosen(path)),
    (edits) => mergeInto(project, edits, kept.work.agent, { advice, receiptFor }),
  );
  return applied;
}

export async function commitCopy(copy: Copy, options: CommitOptions): Promise<Committed> {
  const { project, ledger, baseline } = copy;
  const differences = await choose(copy);
  await refuseConflicts(copy, differences, "committed");
  const work = { ...ledger, project, store: baseline.store, differences };
  const { result, taken } = await commitWork(work, options);
  try {
    writeLedger(copy.kept, { ...ledger, committed: joined(ledger.committed, overlayOf(taken)) });
  } catch {
    // The branch exists, so this is no failure. The work is only kept once more at `close`.
  }
  return result;
}

export async function keepItsPatch(copy: Copy): Promise<void> {
  const left = await unapplied(copy, await copy.look());
  keepPatch(copy.kept, await unifiedDiff(copy.baseline, left));
}

/** Removes what is not needed, and tells whether any work is left that nobody has open. */
export async function tidy(copy: Copy, compact: boolean): Promise<boolean> {
  const { kept, baseline, ledger, project } = copy;
  // The last to close it decides.
  if (kept.isShared) {
    kept.release();
    return false;
  }
  const now = await copy.look();
  const left = (await unapplied(copy, now)).filter(notIn(ledger.committed));
  const patch = await unifiedDiff(baseline, left);
  await discardEdits(kept);
  // Only the whole copy knows its markers from a file's own lines.
  if (left.length > 0 && (!compact || (await findConflicts(copy, left)).length > 0)) {
    keepPatch(kept, patch);
    return true;
  }
  await copy.withEdits(left, (edits) => keepEdits(kept, edits, patch, project));
  return copy.dismantle(await copy.extras(now));
}
