import { replaceIn } from "../../adapter/kit/replace.js";
import type { FileChange, FileDiff, FileEdit } from "../../protocol/events.js";
import { orUndefined } from "../../protocol/values.js";
import { type Files, type FileText, noText } from "./files.js";
import { diffLibrary } from "./library.js";
import { hunksBetween, noDiff, unifiedDiff } from "./unified.js";

/** What a call does to one file, as far as that is known. */
export interface Outcome {
  path: string;
  before: FileText;
  after: FileText;
  edit: FileEdit;
}

export const isKnown = (text: FileText): text is string | null =>
  text !== undefined && text !== noText;

function textAfter(edit: FileEdit, before: FileText): FileText {
  if (edit.apply && isKnown(before)) return edit.apply(before);
  // A CLI's own rules may keep something of the old text.
  if ("after" in edit) return edit.apply ? undefined : edit.after;
  if (!isKnown(before)) return undefined;
  if ("replacements" in edit) return replaceIn(before ?? "", edit.replacements);
  const exactly = { autoConvertLineEndings: false };
  return orUndefined(() => diffLibrary().applyPatch(before ?? "", edit.hunks, exactly));
}

export const targetOf = (edit: FileEdit) => ("movedTo" in edit && edit.movedTo) || undefined;

/** What edits with absolute paths would do to the files as `read` gives them. */
export function outcomesOf(edits: FileEdit[], read: Files): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  function note(path: string, before: FileText, after: FileText, edit: FileEdit): void {
    const earlier = outcomes.get(path);
    outcomes.set(path, { path, before: earlier ? earlier.before : before, after, edit });
  }
  const textOf = (path: string) => (outcomes.has(path) ? outcomes.get(path)?.after : read(path));
  for (const edit of edits) {
    const { path } = edit;
    const before = edit.before === undefined ? textOf(path) : edit.before;
    const after = textAfter(edit, before);
    const target = targetOf(edit);
    if (target) note(path, before, null, { path, after: null });
    note(target ?? path, target ? textOf(target) : before, after, edit);
  }
  return outcomes;
}

/** Only a file that exists has text to replace. */
const needsFile = (edit: FileEdit) =>
  !targetOf(edit) &&
  ("hunks" in edit || ("replacements" in edit && edit.replacements.some(({ from }) => from)));

export function changeOf({ path, before, after, edit }: Outcome): FileChange {
  if (after === null) return { path, kind: "deleted" };
  if (before === null) return { path, kind: "added" };
  const mayBeNew = before === undefined && !needsFile(edit);
  return { path, kind: "modified", ...(mayBeNew && { unknown: "before" }) };
}

const asLines = (text: string) => (text === "" || text.endsWith("\n") ? text : `${text}\n`);

/** An edit in its own terms, with no knowledge of the file. */
function asGiven(edit: FileEdit): string {
  if ("hunks" in edit) return edit.hunks;
  const pieces = "after" in edit ? [{ from: "", to: edit.after ?? "" }] : edit.replacements;
  return pieces.map(({ from, to }) => hunksBetween(asLines(from), asLines(to))).join("");
}

/** The diff of an outcome, unless the file stays as it is. */
export function diffOf(outcome: Outcome, cwd: string): FileDiff[] {
  const { before, after, edit } = outcome;
  const { path, kind } = changeOf(outcome);
  const withHunks = (hunks: string) => [
    { path, kind, diff: unifiedDiff({ path, kind }, hunks, cwd) },
  ];
  if (isKnown(before) && isKnown(after))
    return before === after ? [] : withHunks(hunksBetween(before ?? "", after ?? ""));
  // The CLI made these from the file itself.
  if ("hunks" in edit && !edit.movedTo && !isKnown(before))
    return edit.hunks === "" ? [] : withHunks(edit.hunks);
  const unknown = isKnown(before) ? "after" : "before";
  return [{ path, kind, diff: noDiff(unknown, asGiven(edit)), unknown }];
}
