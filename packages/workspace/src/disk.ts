import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { unreadable } from "./errors.js";

// Inside this package a path is relative to the repository's root, with "/" between its parts, and
// has one character for each byte, as git gives it. So a name that is not UTF-8 survives too.

export const toText = (bytes: string) => Buffer.from(bytes, "latin1").toString();
export const toBytes = (text: string) => Buffer.from(text).toString("latin1");

export const parentOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const childOf = (folder: string, name: string) => (folder ? `${folder}/${name}` : name);

/** The folders above a path, outermost first, without the root. */
export const ancestorsOf = (path: string): string[] =>
  parentOf(path) ? [...ancestorsOf(parentOf(path)), parentOf(path)] : [];

export const isWithin = (path: string, folder: string) =>
  folder === "" || path === folder || path.startsWith(`${folder}/`);

export const isFile = (mode: number) => (mode & constants.S_IFMT) === constants.S_IFREG;
export const isFolder = (mode: number) => (mode & constants.S_IFMT) === constants.S_IFDIR;
export const isLink = (mode: number) => (mode & constants.S_IFMT) === constants.S_IFLNK;

/** What stays the same when a file is moved. An inode's number alone is soon used again. */
export const identityOf = (stats: Pick<Stats, "ino" | "birthtimeMs" | "mtimeMs">) =>
  `${stats.ino} ${stats.birthtimeMs || stats.mtimeMs}`;

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code ?? "";

/** A file's bytes, or none if there is no such file. */
export function readIfAny(path: string | Buffer | undefined): string {
  try {
    return path ? readFileSync(path, "latin1") : "";
  } catch (error) {
    if (!path || !existsSync(path)) return "";
    throw unreadable(String(path), error);
  }
}

/** Writes small files, given as byte strings, with the folders that they need. */
export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, "latin1");
  }
}

const user = process.geteuid?.() ?? 0;
const beyondAscii = /[\x80-\xff]/;
const folded = (name: string) => toText(name).normalize().toLowerCase();

/** One look at a folder. It remembers the folders that it saw, so make a new one after a change. */
export class Disk {
  readonly #isFolder = new Map<string, boolean>();
  readonly #names = new Map<string, Set<string>>();

  constructor(readonly root: string) {}

  at(path: string): string | Buffer {
    const { root } = this;
    return beyondAscii.test(path)
      ? Buffer.from(`${toBytes(root)}/${path}`, "latin1")
      : `${root}/${path}`;
  }

  /** What is at the path itself. Nothing is, if the way there leads through a link. */
  stat(path: string): Stats | undefined {
    if (!this.isFolder(parentOf(path))) return undefined;
    return lstatSync(this.at(path), { throwIfNoEntry: false });
  }

  isFolder(path: string): boolean {
    if (path === "") return true;
    if (!this.#isFolder.has(path)) this.#isFolder.set(path, !!this.stat(path)?.isDirectory());
    return this.#isFolder.get(path) === true;
  }

  /** Fails unless this user may read the file, or list and enter the folder. */
  assertReadable(path: string, stats: Pick<Stats, "mode" | "uid">): void {
    const needed = constants.R_OK | (isFolder(stats.mode) ? constants.X_OK : 0);
    const isPlainlyAllowed = stats.uid === user && ((stats.mode >> 6) & needed) === needed;
    if (!isPlainlyAllowed && !isLink(stats.mode)) accessSync(this.at(path), needed);
  }

  list(folder: string): string[] {
    return readdirSync(this.at(folder), "latin1");
  }

  /** How the disk spells a path that exists. One that ignores case answers to other spellings. */
  spelling(path: string): string {
    if (path === "") return "";
    const [folder, name] = [this.spelling(parentOf(path)), nameOf(path)];
    const names = this.#names.get(folder) ?? new Set(this.list(folder));
    this.#names.set(folder, names);
    if (names.has(name)) return childOf(folder, name);
    return childOf(folder, [...names].find((each) => folded(each) === folded(name)) ?? name);
  }

  /** The file or link of exactly this name. */
  file(path: string): Stats | undefined {
    const stats = this.stat(path);
    const isFile = stats?.isFile() || stats?.isSymbolicLink();
    return isFile && this.spelling(path) === path ? stats : undefined;
  }

  /** All that is at or below a path, except folders. */
  leaves(path: string): string[] {
    if (!this.isFolder(path)) return this.stat(path) ? [path] : [];
    return this.list(path).flatMap((name) => this.leaves(childOf(path, name)));
  }

  read(path: string, mode: number): Buffer {
    return isLink(mode) ? readlinkSync(this.at(path), "buffer") : readFileSync(this.at(path));
  }
}
