import { existsSync, readFileSync } from "node:fs";
import type { AnyAgentError } from "@anyagent/core";
import { createFile, fileOn } from "../content.js";
import { Disk, nameOf, toText } from "../disk.js";
import { conflict, someOf } from "../errors.js";
import { git, records } from "../git.js";
import type { Project } from "../project.js";
import { byFile, type Change } from "../record/changes.js";
import { standInFor } from "../record/stand-in.js";
import { gitMode, type Store } from "../record/store.js";
import { adviceWithoutCopy, type Edit } from "../write/merge.js";

// Work that was kept with no record has only its patch to say what it was made from.

const stripping = ({ patchPrefix }: Project) => `-p${patchPrefix.split("/").length}`;

/** The files in a patch. Their paths are byte strings, from the project's root. */
export async function readPatch(file: string, project: Project, store: Store): Promise<Change[]> {
  if (!existsSync(file)) return [];
  const parts = byFile(readFileSync(file, "latin1"));
  const rows = records(await store.git(["apply", "--numstat", "-z", stripping(project), file]));
  const changes = new Map<string, Change>();
  for (const [n, row] of rows.entries()) {
    const [additions, deletions, ...name] = row.split("\t");
    const path = name.join("\t");
    const how = /^.*\n(new|deleted) file mode/.exec(parts[n] ?? "")?.[1];
    // A file that becomes a link is deleted, and then added.
    const kind = !how || changes.has(path) ? "modified" : how === "new" ? "added" : "deleted";
    const counts = { additions: Number(additions) || 0, deletions: Number(deletions) || 0 };
    changes.set(path, { path, kind, ...counts });
  }
  return [...changes.values()];
}

/** Applies a patch to copies of the project's files, and gives the outcome as edits of them. */
export async function editsOfPatch(file: string, paths: string[], project: Project, store: Store) {
  if (paths.length === 0) return [];
  const mine = new Disk(project.root);
  // The patch went through the repository's filters.
  const options = standInFor(project, store, paths);
  const [before, after] = [new Disk(store.newPath()), new Disk(options.cwd)];
  for (const path of paths) {
    const content = fileOn(mine, path);
    if (!content) continue;
    createFile(before, path, content);
    if (nameOf(path) !== ".gitattributes") createFile(after, path, content);
  }
  await git(["apply", "--whitespace=nowarn", stripping(project), file], options).catch(
    ({ stderr = "" }: AnyAgentError) => {
      const named = paths.filter((path) => stderr.includes(` ${toText(path)}:`));
      const failed = named.length > 0 ? named : paths;
      const message = `Nothing was applied, since the patch no longer fits these files: ${someOf(failed.map(toText))}.`;
      throw conflict(message, failed, adviceWithoutCopy);
    },
  );
  const [earlier, later] = [new Disk(before.root), new Disk(after.root)];
  return paths.map((path): Edit => {
    const [from, to] = [earlier, later].map((disk) => fileOn(disk, path, store.objectFormat));
    // Git writes one of two modes.
    const keepsMode = from && to && gitMode(from.mode) === gitMode(to.mode);
    return { path, from, to: keepsMode ? { ...to, mode: from.mode } : to };
  });
}
