import { createHash } from "node:crypto";
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  lchownSync,
  mkdirSync,
  openSync,
  readSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { type Disk, isLink, parentOf } from "./disk.js";

export type Owner = Pick<Stats, "uid" | "gid">;

/** A file or a symbolic link, wherever its bytes are kept. */
export interface Content {
  mode: number;
  bytes(): Buffer;
  /** A file that holds the bytes, to copy without reading it into memory. */
  source?: string | Buffer;
}

export const inMemory = (mode: number, bytes: Buffer): Content => ({ mode, bytes: () => bytes });

export const onDisk = (disk: Disk, path: string, mode: number): Content => ({
  mode,
  bytes: () => disk.read(path, mode),
  source: disk.at(path),
});

export function giveTo(path: string | Buffer, { uid, gid }: Owner): void {
  try {
    lchownSync(path, uid, gid);
  } catch {
    // Only root can give a file away, and some disks have no owners.
  }
}

/** Makes a new file, with the folders that it needs. It fails if the name is taken. */
export function createFile(disk: Disk, path: string, content: Content, owner?: Owner): void {
  const { mode, source } = content;
  const target = disk.at(path);
  mkdirSync(disk.at(parentOf(path)), { recursive: true });
  if (isLink(mode)) symlinkSync(content.bytes(), target);
  else if (source) copyFileSync(source, target, constants.COPYFILE_EXCL);
  else writeFileSync(target, content.bytes(), { mode: 0o600, flag: "wx" });
  if (owner) giveTo(target, owner);
  if (!isLink(mode)) chmodSync(target, mode);
}

/** The id that git gives to a file's bytes, or `undefined` if there is no such file. */
export function objectIdOf(disk: Disk, path: string, algorithm = "sha1"): string | undefined {
  const stats = disk.file(path);
  if (!stats) return undefined;
  const hash = createHash(algorithm).update(`blob ${stats.size}\0`);
  if (stats.isSymbolicLink()) return hash.update(disk.read(path, stats.mode)).digest("hex");
  const chunk = Buffer.allocUnsafe(Math.min(stats.size + 1, 1 << 20));
  const file = openSync(disk.at(path), "r");
  try {
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk))
      hash.update(chunk.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}
