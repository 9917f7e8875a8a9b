import { randomUUID } from "node:crypto";
import { chmodSync, lstatSync, mkdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { createFile, giveTo, objectIdOf, onDisk } from "../content.js";
import { ancestorsOf, childOf, codeOf, Disk, identityOf, parentOf, toText } from "../disk.js";
import type { Journal, Move, Plan } from "./journal.js";

/** What tells whether a file is still as it was. */
export function fingerprint(disk: Disk, path: string): string | undefined {
  const oid = objectIdOf(disk, path);
  return oid && `${disk.stat(path)?.mode} ${oid}`;
}

function moveFile(from: Disk, to: Disk, path: string): void {
  try {
    renameSync(from.at(path), to.at(path));
  } catch (error) {
    if (codeOf(error) !== "EXDEV") throw error;
    // Another disk is mounted inside the project.
    const stats = lstatSync(from.at(path));
    const draft = childOf(parentOf(path), `.anyagent-${randomUUID()}`);
    try {
      createFile(to, draft, onDisk(from, path, stats), stats);
      renameSync(to.at(draft), to.at(path));
    } finally {
      rmSync(to.at(draft), { force: true });
    }
    rmSync(from.at(path));
  }
}

function attempt(step: () => void): void {
  try {
    step();
  } catch {
    // An empty folder, or a folder's mode, is no reason to take the files back.
  }
}

/**
 * Carries out a plan, or the rest of one. It is synchronous, so that nothing else in the process
 * runs in between, and it deletes nothing but empty folders.
 */
export class Steps {
  readonly #undo: (() => void)[] = [];
  readonly #wanted: Map<string, Plan["folders"]["wanted"][number][1]>;

  constructor(
    private readonly journal: Journal,
    private readonly plan: Plan,
  ) {
    this.#wanted = new Map(plan.folders.wanted);
  }

  /** A new look each time, since each step changes the disk. */
  get #disk(): Disk {
    return new Disk(this.journal.root);
  }

  run(): void {
    const { files, moves, readOnly } = this.plan;
    for (const [path, mode] of readOnly) this.#setMode(path, mode | 0o200);
    // Removals come first: on a disk that ignores case, a new name may be an old one.
    for (const { path, after } of files) if (!after) this.#takeOut(path);
    for (const move of moves) this.#moveBack(move);
    for (const { path, before, after } of files) {
      if (!after || !this.journal.after.stat(path)) continue;
      if (before) this.#takeOut(path);
      this.#putIn(path);
    }
    this.#tidyFolders();
    for (const [path, mode] of readOnly) this.#setMode(path, mode);
    for (const [path, { mode }] of this.#wanted) this.#setMode(path, mode);
  }

  /** Takes back what `run` did before it failed. */
  undo(): void {
    for (const step of this.#undo.reverse()) step();
  }

  #takeOut(path: string): void {
    const [disk, { before }] = [this.#disk, this.journal];
    if (before.stat(path) || disk.stat(path)?.isDirectory() !== false) return;
    mkdirSync(before.at(parentOf(path)), { recursive: true });
    moveFile(disk, before, path);
    this.#undo.push(() => moveFile(before, disk, path));
  }

  #putIn(path: string): void {
    const [disk, { after }] = [this.#disk, this.journal];
    if (!this.#makeRoom(path)) throw new Error(`Something else is at ${toText(path)}.`);
    moveFile(after, disk, path);
    this.#undo.push(() => moveFile(disk, after, path));
  }

  #moveBack({ from, to, identity }: Move): void {
    const disk = this.#disk;
    const stats = disk.stat(from);
    if (!stats || identityOf(stats) !== identity) return;
    const isSameName = disk.stat(to) && disk.spelling(to) === disk.spelling(from);
    if (!isSameName && !this.#makeRoom(to)) return;
    renameSync(disk.at(from), disk.at(to));
    this.#undo.push(() => renameSync(disk.at(to), disk.at(from)));
  }

  /** Makes the folders above a path, and removes empty ones at it. A file there gives `false`. */
  #makeRoom(path: string): boolean {
    const disk = this.#disk;
    if (disk.leaves(path).length > 0) return false;
    if (disk.isFolder(path)) this.#removeEmpty(path);
    if (!disk.isFolder(parentOf(path)))
      for (const each of ancestorsOf(path)) this.#makeFolder(each);
    return true;
  }

  #makeFolder(path: string): void {
    const disk = this.#disk;
    if (disk.isFolder(path)) return;
    const parent = disk.stat(parentOf(path));
    if (!parent?.isDirectory()) throw new Error(`${toText(parentOf(path))} is not a folder.`);
    mkdirSync(disk.at(path));
    this.#undo.push(() => rmdirSync(disk.at(path)));
    const looks = this.#wanted.get(path);
    giveTo(disk.at(path), looks ?? parent);
    if (looks) chmodSync(disk.at(path), looks.mode | 0o700);
  }

  /** Another user's folder keeps its mode, and a write that it forbids then fails by itself. */
  #setMode(folder: string, mode: number): void {
    const disk = this.#disk;
    attempt(() => {
      const stats = disk.stat(folder);
      if (!stats?.isDirectory() || stats.mode === mode) return;
      chmodSync(disk.at(folder), mode);
      this.#undo.push(() => attempt(() => chmodSync(disk.at(folder), stats.mode)));
    });
  }

  #removeEmpty(path: string): void {
    const disk = this.#disk;
    for (const name of disk.list(path)) this.#removeEmpty(`${path}/${name}`);
    const { mode } = lstatSync(disk.at(path));
    rmdirSync(disk.at(path));
    this.#undo.push(() => mkdirSync(disk.at(path), { mode }));
  }

  #tidyFolders(): void {
    const { files, folders } = this.plan;
    for (const path of [...folders.unwanted].sort().reverse())
      attempt(() => this.#disk.isFolder(path) && rmdirSync(this.#disk.at(path)));
    for (const path of this.#wanted.keys()) attempt(() => this.#makeFolder(path));
    // A disk that ignores case put the files of a renamed folder into the old one.
    const unwanted = new Set(folders.unwanted);
    const filled = files.flatMap(({ path, after }) => (after ? ancestorsOf(path) : []));
    const disk = this.#disk;
    for (const path of unwanted.size > 0 ? new Set([...filled, ...this.#wanted.keys()]) : []) {
      attempt(() => {
        const old = disk.spelling(path);
        if (old !== path && unwanted.has(old)) renameSync(disk.at(old), disk.at(path));
      });
    }
  }
}
