import { createHash } from "node:crypto";
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  ftruncateSync,
  lchownSync,
  mkdirSync,
  openSync,
  readSync,
  type Stats,
  symlinkSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { type Disk, isLink, parentOf } from "./disk.js";

export type Owner = Pick<Stats, "uid" | "gid">;

/** A file or a symbolic link, wherever its bytes are kept. */
export interface Content {
  mode: number;
  size: number;
  /** Never to be called for a large file. */
  bytes(): Buffer;
  /** A file that holds the bytes, to copy without reading it into memory. */
  source?: string | Buffer;
  /** Git's id for the bytes, by which large files are compared. */
  oid?: string;
}

/** Above this, git too takes every file for binary. */
export const largeMiB = 512;

/** A large file is never held in memory, merged or put in a diff. */
export const isLarge = (file?: { size: number }) => !!file && file.size > largeMiB << 20;

export const inMemory = (mode: number, bytes: Buffer): Content => ({
  mode,
  size: bytes.length,
  bytes: () => bytes,
});

export const onDisk = (
  disk: Disk,
  path: string,
  { mode, size, oid }: Pick<Content, "mode" | "size" | "oid">,
): Content => ({ mode, size, oid, bytes: () => disk.read(path, mode), source: disk.at(path) });

const chunkBytes = 1 << 20;

function* chunksOf(path: string | Buffer, size: number): Iterable<Buffer> {
  const chunk = Buffer.allocUnsafe(Math.min(size + 1, chunkBytes));
  const file = openSync(path, "r");
  try {
    for (let count = readSync(file, chunk); count > 0; count = readSync(file, chunk))
      yield chunk.subarray(0, count);
  } finally {
    closeSync(file);
  }
}

/** Leaves a hole for each run of zeros, since a disk's image can be far larger than its space. */
function copyWithHoles(source: string | Buffer, target: string | Buffer): void {
  const zeros = Buffer.alloc(chunkBytes);
  const file = openSync(target, "wx", 0o600);
  let at = 0;
  try {
    for (const chunk of chunksOf(source, chunkBytes)) {
      let done = chunk.equals(zeros) ? chunk.length : 0;
      while (done < chunk.length) done += writeSync(file, chunk, done, undefined, at + done);
      at += chunk.length;
    }
    ftruncateSync(file, at);
  } finally {
    closeSync(file);
  }
}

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
  else if (source && isLarge(content)) copyWithHoles(source, target);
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
  for (const chunk of chunksOf(disk.at(path), stats.size)) hash.update(chunk);
  return hash.digest("hex");
}

/** The file or link at a path. A large one has its id, by which it is compared. */
export function fileOn(disk: Disk, path: string, algorithm?: string): Content | undefined {
  const stats = disk.file(path);
  if (!stats) return undefined;
  const oid = isLarge(stats) ? objectIdOf(disk, path, algorithm) : undefined;
  return onDisk(disk, path, { mode: stats.mode, size: stats.size, oid });
}
