import { constants, lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";

// Inside this package a path is relative to the repository's root, with "/" between its parts, and
// has one character for each byte, as git gives it. So a name that is not UTF-8 survives too.

export const toText = (bytes: string) => Buffer.from(bytes, "latin1").toString();
export const toBytes = (text: string) => Buffer.from(text).toString("latin1");

export const parentOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

export const isLink = (mode: number) => (mode & constants.S_IFMT) === constants.S_IFLNK;

/** A file or a symbolic link, wherever its bytes are kept. */
export interface Content {
  mode: number;
  bytes(): Buffer;
}

const beyondAscii = /[\x80-\xff]/;

/** One look at a folder. It remembers which folders are real, so make a new one after a change. */
export class Disk {
  /** The mode of each folder seen, or `undefined` for what turned out to be something else. */
  readonly folders = new Map<string, number | undefined>();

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
    if (!this.folders.has(path)) {
      const stats = this.stat(path);
      this.folders.set(path, stats?.isDirectory() ? stats.mode : undefined);
    }
    return this.folders.get(path) !== undefined;
  }

  /** Like `stat`, for a file or a link only. */
  file(path: string): Stats | undefined {
    const stats = this.stat(path);
    return stats?.isFile() || stats?.isSymbolicLink() ? stats : undefined;
  }

  read(path: string, mode: number): Buffer {
    return isLink(mode) ? readlinkSync(this.at(path), "buffer") : readFileSync(this.at(path));
  }
}
