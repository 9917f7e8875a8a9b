import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { AnyAgentError } from "@anyagent/core";
import type { KeptFolder } from "@anyagent/core/internal";
import { removeFolder } from "@anyagent/core/internal";
import { type Content, createFile, inMemory, isLarge, onDisk } from "../content.js";
import { Disk, parentOf } from "../disk.js";
import { copyPart, editsPart, filesPart, ignoredPart, patchPart } from "../kept/parts.js";
import { baselineRecord } from "../kept/stored-baseline.js";
import { editsRecord, saveEdits } from "../kept/stored-edits.js";
import type { Project } from "../project.js";
import type { Edit } from "../write/merge.js";

export function keepPatch(kept: KeptFolder, patch: string): void {
  rmSync(kept.at(patchPart), { force: true });
  if (patch === "") return;
  // Half a patch must not pass for the whole.
  writeFileSync(kept.at(`${patchPart}.unfinished`), patch);
  renameSync(kept.at(`${patchPart}.unfinished`), kept.at(patchPart));
}

const held = (content?: Content) =>
  content && !isLarge(content) ? inMemory(content.mode, content.bytes()) : content;

/** The edit in a form that outlives the store. A large file is saved now, and is read from there. */
export function holdEdit(kept: KeptFolder, edit: Edit): Edit {
  const { path, from, to, prepared } = edit;
  const rest = { ...edit, from: held(from), prepared: held(prepared) };
  if (!to || !isLarge(to)) return { ...rest, to: held(to) };
  const disk = new Disk(kept.at(filesPart));
  createFile(disk, path, to);
  return { ...rest, to: onDisk(disk, path, to) };
}

/** Saves the changed files beside the patch, which lacks the ignored ones. */
export function keepEdits(kept: KeptFolder, edits: Edit[], patch: string, project: Project): void {
  const disk = new Disk(kept.at(filesPart));
  for (const { path, to } of edits)
    if (to && String(to.source) !== String(disk.at(path))) createFile(disk, path, to);
  keepPatch(kept, patch);
  if (edits.length > 0) saveEdits(kept, project, edits);
}

/** Moves things that `apply` does not bring out of a copy that is about to go. */
export function keepIgnored(kept: KeptFolder, copy: Disk, paths: string[]): void {
  const disk = new Disk(kept.at(ignoredPart));
  for (const path of paths.filter((each) => copy.stat(each))) {
    mkdirSync(disk.at(parentOf(path)), { recursive: true });
    renameSync(copy.at(path), disk.at(path));
  }
}

export async function discardEdits(kept: KeptFolder): Promise<void> {
  for (const part of [editsRecord, patchPart, filesPart, editsPart])
    await removeFolder(kept.at(part));
}

/** Removes the folder if no work is left in it, and tells whether it did. */
export async function removeIfEmpty(kept: KeptFolder): Promise<boolean> {
  const parts = [copyPart, patchPart, filesPart, ignoredPart, editsRecord];
  return !parts.some((part) => existsSync(kept.at(part))) && kept.remove();
}

/** Fails, and says what the item is instead, unless it holds a copy that can be opened. */
export function assertWholeCopy(kept: KeptFolder): void {
  const { id, kind, path } = kept.work;
  const has = (part: string) => existsSync(kept.at(part));
  if (kind === "work" && has(copyPart) && has(baselineRecord)) return;
  const why =
    kind !== "work"
      ? `is a ${kind}, and not a copy`
      : has(copyPart)
        ? "has no record of how its copy began, as when an older AnyAgent made it or it was never ready"
        : "no longer holds the whole copy";
  const message = `"${id}" ${why}. Use showKept() and applyKept(), or take what you need from ${path}`;
  throw new AnyAgentError("InvalidOptions", message, { keptAt: path });
}
