import { join } from "node:path";
import { type Disk, toText } from "./disk.js";
import { git, records } from "./git.js";
import type { Project } from "./project.js";
import type { Store } from "./store.js";

const scopeOf = ({ prefix }: Project) => ["--", `:(literal)${toText(prefix) || "."}`];

/** The index's files. One has an `oid` if git would notice a change to it. */
export async function listTracked(store: Store) {
  const output = await store.git(["ls-files", "-z", "--stage", "-v", ...scopeOf(store.project)]);
  const files = new Map<string, string | undefined>();
  const submodules: string[] = [];
  // Each record is "TAG MODE OID STAGE\tPATH". Only the tag H is neither skipped nor in conflict.
  for (const record of records(output)) {
    const tab = record.indexOf("\t");
    const path = record.slice(tab + 1);
    if (record.startsWith("160000", 2)) submodules.push(path);
    else files.set(path, record[0] === "H" ? record.slice(9, tab - 2) : undefined);
  }
  return { files, submodules };
}

/** The index's files that do not look as they did when it was written. */
export async function listTouched(store: Store): Promise<string[]> {
  const args = [
    "diff-files",
    "-z",
    "--name-only",
    "--ignore-submodules",
    ...scopeOf(store.project),
  ];
  return records(await store.git(args));
}

/** Files that the user's git passes through a filter, so that its object is not their bytes. */
export async function listFiltered(project: Project): Promise<string[]> {
  if (!project.repository) return [];
  const unfiltered = ":(exclude,attr:!filter !ident !working-tree-encoding)";
  return records(
    await git(["ls-files", "-z", ...scopeOf(project), unfiltered], { cwd: project.root }),
  );
}

/** The files that are not ignored and not in the index, those of nested repositories included. */
export async function listUntracked(store: Store, flags: string[], nested = ""): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--exclude-standard", ...flags];
  const workTree = join(store.project.root, toText(nested));
  const output = await (nested
    ? store.git(args, { workTree, index: store.newPath() })
    : store.git([...args, ...scopeOf(store.project)]));
  const paths: string[][] = [];
  for (const name of records(output)) {
    // Git names a nested repository's folder, and does not look inside.
    paths.push(
      name.endsWith("/") ? await listUntracked(store, flags, nested + name) : [nested + name],
    );
  }
  return paths.flat();
}

/** The files of the submodules that are checked out. */
export async function listSubmodules(store: Store, flags: string[], folders: string[], disk: Disk) {
  const paths: string[][] = [];
  for (const folder of folders) {
    paths.push(disk.isFolder(folder) ? await listUntracked(store, flags, `${folder}/`) : [folder]);
  }
  return paths.flat();
}
