import { existsSync, lstatSync } from "node:fs";
import type { KeptHold } from "@anyagent/core/internal";
import { type Content, createFile, isLarge, onDisk } from "../content.js";
import { Disk } from "../disk.js";
import type { Project } from "../project.js";
import type { Edit } from "../write/merge.js";
import { readRecord, writeRecord } from "./format.js";
import { editsPart, filesPart } from "./parts.js";
import { storable } from "./stored-baseline.js";

type Looks = Pick<Content, "mode" | "size" | "oid">;

interface StoredEdits {
  project: Project;
  edits: (Pick<Edit, "path" | "ignored"> & Partial<Record<"from" | "to" | "prepared", Looks>>)[];
}

/** It is written last, so an item that has it has all of the files. */
export const editsRecord = `${editsPart}/edits.json`;

export const hasEdits = (kept: KeptHold) => existsSync(kept.at(editsRecord));

const looksOf = (content?: Content): Looks | undefined =>
  content && { mode: content.mode, size: content.size, oid: content.oid };

/** Records what the item's changed files were made from, so that they can be merged later. */
export function saveEdits(kept: KeptHold, project: Project, edits: Edit[]): void {
  const disk = new Disk(kept.at(editsPart));
  const stored = edits.map(({ path, ignored, from, to, prepared }, n) => {
    // A large file is only ever compared by its id.
    for (const [side, content] of Object.entries({ from, prepared }))
      if (content && !isLarge(content)) createFile(disk, `${n}-${side}`, content);
    return { path, ignored, from: looksOf(from), to: looksOf(to), prepared: looksOf(prepared) };
  });
  const record: StoredEdits = { project: storable(project), edits: stored };
  writeRecord(kept, editsRecord, record);
}

export function loadEdits(kept: KeptHold): { project: Project; edits: Edit[] } {
  const { project, edits } = readRecord<StoredEdits>(kept, editsRecord);
  const [bases, files] = [new Disk(kept.at(editsPart)), new Disk(kept.at(filesPart))];
  function contentOf(disk: Disk, path: string, looks?: Looks): Content | undefined {
    if (!looks) return undefined;
    // Its user may have edited a kept file.
    const { size } = disk === bases && isLarge(looks) ? looks : lstatSync(disk.at(path));
    return onDisk(disk, path, { ...looks, size });
  }
  return {
    project,
    edits: edits.map(({ path, ignored, from, to, prepared }, n) => ({
      ...{ path, ignored },
      from: contentOf(bases, `${n}-from`, from),
      to: contentOf(files, path, to),
      prepared: contentOf(bases, `${n}-prepared`, prepared),
    })),
  };
}
