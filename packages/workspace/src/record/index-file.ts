import { closeSync, fstatSync, openSync, readFileSync, type Stats } from "node:fs";
import type { Repository } from "../project.js";
import type { IndexEntry } from "./git-index.js";

// The format is that of gitformat-index(5). No git command gives the times in an index quickly, and
// asking git which files still match them would walk the whole project a second time.

const flags = { assumeValid: 0x8000, extended: 0x4000, stage: 0x3000, skipWorktree: 0x4000 };
const kinds = { 8: "file", 10: "link", 14: "submodule" } as Record<number, IndexEntry["kind"]>;

/** A repository's index. The times stay in its bytes, since objects for them would keep the collector busy. */
export interface IndexFile {
  bytes: Buffer;
  entries: IndexEntry[];
  /** Whether a file is untouched since git found that it held the object of the entry in this row. */
  isAsSeen(row: number, file: Pick<Stats, "ctimeMs" | "mtimeMs" | "ino" | "size">): boolean;
}

const isSameTime = (a: number, b: number) => Math.abs(a - b) < 0.001;

/** Version 4 says how much of the last path to drop, in a number of varying length. */
function readNumber(bytes: Buffer, start: number): [value: number, end: number] {
  let [value, at] = [-1, start];
  do value = (value + 1) * 128 + (bytes.readUInt8(at) & 127);
  while (bytes.readUInt8(at++) > 127);
  return [value, at];
}

/** An extension with a lower-case name changes what the entries mean, as a split index's does. */
function hasUnknownExtension(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start; at < end; at += 8 + bytes.readUInt32BE(at + 4)) {
    if (!/^([A-Z]|sdir)/.test(bytes.toString("latin1", at, at + 4))) return true;
  }
  return false;
}

function comparerFor(
  view: DataView,
  entries: IndexEntry[],
  starts: number[],
  writtenAt: number,
): IndexFile["isAsSeen"] {
  const time = (at: number) => view.getUint32(at) * 1e3 + view.getUint32(at + 4) / 1e6;
  // Git for Windows records neither an inode nor the time of a change.
  const hasInodes = process.platform !== "win32";
  return (row, file) => {
    const at = starts[row];
    if (at === undefined || entries[row]?.status !== "watched") return false;
    const ctimeMs = time(at);
    const mtimeMs = time(at + 8);
    // A file as new as the index may have changed again without its times showing it.
    if (ctimeMs >= writtenAt || mtimeMs >= writtenAt) return false;
    if (view.getUint32(at + 36) !== file.size || !isSameTime(mtimeMs, file.mtimeMs)) return false;
    if (!hasInodes) return true;
    return isSameTime(ctimeMs, file.ctimeMs) && view.getUint32(at + 20) === file.ino % 2 ** 32;
  };
}

function parse(
  bytes: Buffer,
  idSize: number,
  writtenAt: number,
  prefix: string,
): IndexFile | undefined {
  const text = bytes.toString("latin1");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4);
  if (!text.startsWith("DIRC") || version < 2 || version > 4) return undefined;
  const entries: IndexEntry[] = [];
  const starts: number[] = [];
  let [at, path] = [12, ""];
  for (let left = view.getUint32(8); left > 0; left--) {
    const first = view.getUint16(at + 40 + idSize);
    const second = first & flags.extended ? view.getUint16(at + 42 + idSize) : 0;
    let start = at + idSize + (first & flags.extended ? 44 : 42);
    let shared = "";
    if (version === 4) {
      const [dropped, next] = readNumber(bytes, start);
      [shared, start] = [path.slice(0, path.length - dropped), next];
    }
    const end = text.indexOf("\0", start);
    path = shared + text.slice(start, end);
    const kind = kinds[view.getUint32(at + 24) >> 12];
    const isPlain = !(first & (flags.assumeValid | flags.stage)) && second === 0;
    // With no kind, it is a whole folder that a sparse checkout leaves out.
    if (kind && path.startsWith(prefix)) {
      entries.push({
        path,
        oid: bytes.toString("hex", at + 40, at + 40 + idSize),
        kind,
        status: isPlain ? "watched" : second & flags.skipWorktree ? "skipped" : "other",
      });
      starts.push(at);
    }
    at = version === 4 ? end + 1 : at + ((end - at + 8) & ~7);
  }
  if (hasUnknownExtension(bytes, at, bytes.length - idSize)) return undefined;
  return { bytes, entries, isAsSeen: comparerFor(view, entries, starts, writtenAt) };
}

/** The entries under `prefix`, or `undefined` if only git can read the index. */
export function readIndexFile(
  { index, objectFormat }: Pick<Repository, "index" | "objectFormat">,
  prefix = "",
): IndexFile | undefined {
  let file: number | undefined;
  try {
    file = openSync(index, "r");
    const bytes = readFileSync(file);
    return parse(bytes, objectFormat === "sha256" ? 32 : 20, fstatSync(file).mtimeMs, prefix);
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
