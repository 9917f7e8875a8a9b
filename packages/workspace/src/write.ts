import { randomUUID } from "node:crypto";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { type Content, Disk, isLink, parentOf } from "./disk.js";

/** One file's way from one content to another. A missing side is a missing file. */
export interface Edit {
  path: string;
  from?: Content;
  to?: Content;
}

/** How to treat folders, which git does not track. */
export interface FolderRules {
  /** The mode for a folder that has to be made. */
  modeOf(path: string): number | undefined;
  /** Whether a folder that the edits leave empty should go. */
  isUnwanted(path: string, disk: Disk): boolean;
}

export const reversed = (edits: Edit[]) =>
  edits.map(({ path, from, to }) => ({ path, from: to, to: from }));

const ancestorsOf = (path: string): string[] =>
  parentOf(path) ? [parentOf(path), ...ancestorsOf(parentOf(path))] : [];

function leavesOf(disk: Disk, path: string): string[] {
  if (!disk.isFolder(path)) return disk.stat(path) ? [path] : [];
  return readdirSync(disk.at(path), "latin1").flatMap((name) => leavesOf(disk, `${path}/${name}`));
}

/** What the edits do not know of, yet would have to destroy, such as an ignored file. */
export function obstacles(root: string, edits: Edit[]): string[] {
  const disk = new Disk(root);
  const known = new Set(edits.flatMap(({ path, from }) => (from ? [path] : [])));
  const inTheWay = edits.flatMap(({ path, to }) => {
    if (!to) return [];
    const notFolders = ancestorsOf(path).filter(
      (folder) => !disk.isFolder(folder) && disk.stat(folder),
    );
    return [...notFolders, ...leavesOf(disk, path)];
  });
  return [...new Set(inTheWay)].filter((path) => !known.has(path));
}

/** Written beside its place and renamed, so that a file is never half there. */
function put(disk: Disk, path: string, { mode, bytes }: Content): void {
  const draft = disk.at(`${parentOf(path)}/.anyagent-${randomUUID()}`);
  try {
    if (isLink(mode)) symlinkSync(bytes(), draft);
    else {
      writeFileSync(draft, bytes(), { mode: 0o600 });
      chmodSync(draft, mode);
    }
    // Only empty folders can be here: see `obstacles`.
    if (disk.stat(path)?.isDirectory()) rmSync(disk.at(path), { recursive: true });
    renameSync(draft, disk.at(path));
  } finally {
    rmSync(draft, { force: true });
  }
}

function perform(root: string, edits: Edit[], rules: FolderRules, done: Edit[]): void {
  const removals = edits.filter(({ to }) => !to);
  for (const edit of removals) {
    const disk = new Disk(root);
    if (disk.file(edit.path)) rmSync(disk.at(edit.path));
    done.push(edit);
  }
  for (const edit of edits) {
    if (!edit.to) continue;
    for (const folder of ancestorsOf(edit.path).reverse()) {
      const disk = new Disk(root);
      if (disk.isFolder(folder)) continue;
      mkdirSync(disk.at(folder));
      const mode = rules.modeOf(folder);
      if (mode !== undefined) chmodSync(disk.at(folder), mode | 0o700);
    }
    put(new Disk(root), edit.path, edit.to);
    done.push(edit);
  }
  const emptied = new Set(removals.flatMap(({ path }) => ancestorsOf(path)));
  for (const folder of [...emptied].sort().reverse()) {
    const disk = new Disk(root);
    const isEmpty = disk.isFolder(folder) && readdirSync(disk.at(folder)).length === 0;
    if (isEmpty && rules.isUnwanted(folder, disk)) rmdirSync(disk.at(folder));
  }
}

/** Makes all the edits, or takes back those it has made. Nothing else runs in between. */
export function writeEdits(root: string, edits: Edit[], rules: FolderRules): void {
  const done: Edit[] = [];
  try {
    perform(root, edits, rules, done);
  } catch (error) {
    perform(root, reversed(done), { modeOf: () => undefined, isUnwanted: () => true }, []);
    throw error;
  }
}
