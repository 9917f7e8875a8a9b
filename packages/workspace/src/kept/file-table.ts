import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { orUndefined } from "@anyagent/core/protocol";
import { PathMap } from "../record/path-map.js";
import { share } from "../record/sharing.js";
import type { FileState, FolderState, State } from "../record/state.js";

// The part of a state that grows with the project, as a row of bytes for each folder. `table` is
// shared with an earlier state's where it can be, and `table-changes` then has the rows that differ.
// A file is its rows, each a name and bytes that follow their lengths, and last a CRC-32 of them all.

type Table = Pick<State, "files" | "folders" | "tracked">;
type Rows = Map<string, Buffer>;
type Looks = Omit<FolderState, "names" | "listedAt">;
/** `tracked` is left out where it is the same as `names`. */
type Heading = [looks: Looks | null, names: string[], tracked?: string[]];

const [wholeName, changesName] = ["table", "table-changes"];
const numbersOfFile = 9;
const flags = { isFresh: 1, ignored: 2 };
const noRow = Buffer.alloc(0);

function rowOf({ files, folders, tracked }: Table, folder: string): Buffer {
  const [own, state] = [files.in(folder), folders.get(folder)];
  const [names, inIndex] = [[...own.keys()], tracked.in(folder)];
  const looks = state && {
    mode: state.mode,
    uid: state.uid,
    gid: state.gid,
    identity: state.identity,
  };
  const heading: Heading = [looks ?? null, names];
  if (inIndex.size !== own.size || names.some((name) => !inIndex.has(name)))
    heading.push([...inIndex.keys()]);
  const text = `${JSON.stringify(heading)}\n`;
  let oids = "";
  for (const { oid } of own.values()) oids += oid;
  const row = Buffer.allocUnsafe(text.length + own.size * numbersOfFile * 8 + oids.length / 2);
  const view = new DataView(row.buffer, row.byteOffset, row.length);
  let at = row.write(text, "latin1");
  const put = (value: number) => {
    view.setFloat64(at, value, true);
    at += 8;
  };
  for (const file of own.values()) {
    put(file.mode);
    put(file.size);
    put(file.uid);
    put(file.gid);
    put(file.ino);
    put(file.mtimeMs);
    put(file.ctimeMs);
    put(file.birthtimeMs);
    put((file.isFresh ? flags.isFresh : 0) | (file.ignored ? flags.ignored : 0));
  }
  row.write(oids, at, "hex");
  return row;
}

function addRow({ files, folders, tracked }: Table, folder: string, row: Buffer): void {
  let at = row.indexOf("\n") + 1;
  const [looks, names, inIndex = names] = JSON.parse(row.toString("latin1", 0, at)) as Heading;
  if (looks) folders.set(folder, { ...looks, names: [] });
  for (const name of inIndex) tracked.in(folder).set(name, true);
  const oids = row.toString("hex", at + names.length * numbersOfFile * 8);
  const idLength = oids.length / names.length;
  const next = () => {
    at += 8;
    return row.readDoubleLE(at - 8);
  };
  names.forEach((name, n) => {
    const file: FileState = {
      oid: oids.slice(n * idLength, (n + 1) * idLength),
      mode: next(),
      size: next(),
      uid: next(),
      gid: next(),
      ino: next(),
      mtimeMs: next(),
      ctimeMs: next(),
      birthtimeMs: next(),
      isFresh: !!(row.readDoubleLE(at) & flags.isFresh),
      ignored: !!(next() & flags.ignored),
      isWatched: false,
    };
    files.in(folder).set(name, file);
  });
}

function writeRows(file: string, rows: [folder: string, row: Buffer][]): void {
  const size = rows.reduce((sum, [folder, row]) => sum + 8 + folder.length + row.length, 0);
  const bytes = Buffer.allocUnsafe(size + 4);
  let at = 0;
  for (const [folder, row] of rows) {
    at = bytes.writeUInt32LE(row.length, bytes.writeUInt32LE(folder.length, at));
    at += bytes.write(folder, at, "latin1");
    at += row.copy(bytes, at);
  }
  bytes.writeUInt32LE(crc32(bytes.subarray(0, size)), size);
  writeFileSync(file, bytes, { flag: "wx" });
}

function readRows(file: string): Rows {
  const bytes = readFileSync(file);
  const size = bytes.length - 4;
  if (size < 0 || bytes.readUInt32LE(size) !== crc32(bytes.subarray(0, size)))
    throw new Error(`${file} does not match its checksum`);
  const rows: Rows = new Map();
  for (let at = 0; at < size; ) {
    const start = at + 8 + bytes.readUInt32LE(at);
    const end = start + bytes.readUInt32LE(at + 4);
    rows.set(bytes.toString("latin1", at + 8, start), bytes.subarray(start, end));
    at = end;
  }
  return rows;
}

/** The rows that turn an earlier table into this one, if they are few enough to be worth it. */
function changesFrom(earlier: Rows, rows: Rows): [string, Buffer][] | undefined {
  const changes = [...rows].filter(([folder, row]) => !earlier.get(folder)?.equals(row));
  for (const folder of earlier.keys()) if (!rows.has(folder)) changes.push([folder, noRow]);
  const sizeOf = (all: [string, Buffer][]) => all.reduce((sum, [, row]) => sum + row.length + 8, 0);
  return sizeOf(changes) < sizeOf([...rows]) / 4 ? changes : undefined;
}

/** `donor` is the folder of an earlier table, which may be damaged, or be cleared at any moment. */
export function writeTable(folder: string, table: Table, donor?: string): void {
  const { files, folders, tracked } = table;
  const all = new Set([...folders.keys(), ...files.folders(), ...tracked.folders()]);
  const rows: Rows = new Map([...all].map((each) => [each, rowOf(table, each)]));
  const [whole, theirs] = [join(folder, wholeName), donor && join(donor, wholeName)];
  const changes = theirs && orUndefined(() => changesFrom(readRows(theirs), rows));
  const isShared = changes && orUndefined(() => share(theirs, whole));
  if (!isShared) writeRows(whole, [...rows]);
  writeRows(join(folder, changesName), isShared ? changes : []);
}

export function readTable(folder: string): Table {
  const table: Table = { files: new PathMap(), folders: new Map(), tracked: new PathMap() };
  const rows = [wholeName, changesName].flatMap((name) => [...readRows(join(folder, name))]);
  for (const [each, row] of new Map(rows)) if (row.length > 0) addRow(table, each, row);
  return table;
}
