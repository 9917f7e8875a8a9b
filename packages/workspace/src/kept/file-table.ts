import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { orUndefined } from "@anyagent/core/protocol";
import type { Earlier } from "../record/baseline.js";
import { PathMap } from "../record/path-map.js";
import { share } from "../record/sharing.js";
import type { FileState, FolderState, State } from "../record/state.js";

// The part of a state that grows with the project, as a row of bytes for each folder. `table` is
// shared with an earlier state's where it can be, and `table-changes` then has the rows that differ.
// A file is its rows, each a name and bytes that follow their lengths, and last a CRC-32 of them all.

type Table = Pick<State, "files" | "folders" | "tracked">;
type Rows = Map<string, Buffer>;
/** The folder's `names` lack `files`, and `tracked` is left out where it is the same as they are. */
type Heading = [folder: FolderState | null, files: string[], tracked?: string[]];

const [wholeName, changesName] = ["table", "table-changes"];
const numbersOfFile = 9;
const flags = { isFresh: 1, ignored: 2 };
const noRow = Buffer.alloc(0);

function rowOf({ files, folders, tracked }: Table, folder: string): Buffer {
  const [own, state] = [files.in(folder), folders.get(folder)];
  const [names, inIndex] = [[...own.keys()], tracked.in(folder)];
  const others =
    state?.names.length === own.size ? [] : state?.names.filter((name) => !own.has(name));
  const looks = state && { ...state, names: others ?? [] };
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

function readHeading(row: Buffer) {
  const end = row.indexOf("\n") + 1;
  const [looks, names, inIndex = names] = JSON.parse(row.toString("latin1", 0, end)) as Heading;
  if (looks) looks.names = looks.names.length > 0 ? [...looks.names, ...names].sort() : names;
  return { looks, names, inIndex, end };
}

function addRow({ files, folders, tracked }: Table, folder: string, row: Buffer): void {
  const { looks, names, inIndex, end } = readHeading(row);
  let at = end;
  if (looks) folders.set(folder, looks);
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

/** A change of owner would show in the time of change. */
const isAsRecorded = (file: FileState, view: DataView, at: number) =>
  view.getFloat64(at, true) === file.mode &&
  view.getFloat64(at + 8, true) === file.size &&
  view.getFloat64(at + 32, true) === file.ino &&
  view.getFloat64(at + 40, true) === file.mtimeMs &&
  view.getFloat64(at + 48, true) === file.ctimeMs &&
  view.getFloat64(at + 64, true) === (file.ignored ? flags.ignored : 0);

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

const withChanges = (whole: Rows, folder: string) =>
  [...new Map([...whole, ...readRows(join(folder, changesName))])].filter(
    ([, row]) => row.length > 0,
  );

/** An earlier state of the same project, which saves a new one from reading or writing what is the same. */
export class DonorTable implements Earlier {
  readonly file: string;
  readonly whole: Rows;
  readonly folders = new Map<string, FolderState>();
  readonly #rows = new Map<string, ReturnType<typeof readHeading> & { row: Buffer }>();
  /** The folders in which `identify` found the same files, and no others. */
  readonly #intact = new Set<string>();

  /** It throws if the table is damaged or gone. */
  constructor(folder: string) {
    this.file = join(folder, wholeName);
    this.whole = readRows(this.file);
    for (const [each, row] of withChanges(this.whole, folder)) {
      const heading = readHeading(row);
      this.#rows.set(each, { ...heading, row });
      if (heading.looks) this.folders.set(each, heading.looks);
    }
  }

  identify({ files }: Table): void {
    for (const [folder, { row, names, end }] of this.#rows) {
      const own = files.in(folder);
      const view = new DataView(row.buffer, row.byteOffset + end);
      const oids = row.toString("hex", end + names.length * numbersOfFile * 8);
      const idLength = oids.length / names.length;
      let same = 0;
      names.forEach((name, n) => {
        const file = own.get(name);
        if (!file || !isAsRecorded(file, view, n * numbersOfFile * 8)) return;
        file.oid = oids.slice(n * idLength, (n + 1) * idLength);
        same++;
      });
      if (same === names.length && same === own.size) this.#intact.add(folder);
    }
  }

  /** A folder's row, if that would be the same in this table. */
  rowFor({ folders, tracked }: Table, folder: string): Buffer | undefined {
    const [known, inIndex] = [this.#rows.get(folder), tracked.in(folder)];
    // A scan takes the very list only from a folder that has not changed in any way.
    if (!known || !this.#intact.has(folder) || known.looks?.names !== folders.get(folder)?.names)
      return undefined;
    const isSame =
      inIndex.size === known.inIndex.length && known.inIndex.every((name) => inIndex.has(name));
    return isSame ? known.row : undefined;
  }
}

export function writeTable(folder: string, table: Table, donor?: DonorTable): void {
  const { files, folders, tracked } = table;
  const all = new Set([...folders.keys(), ...files.folders(), ...tracked.folders()]);
  const rows: Rows = new Map(
    [...all].map((each) => [each, donor?.rowFor(table, each) ?? rowOf(table, each)]),
  );
  const whole = join(folder, wholeName);
  const changes = donor && changesFrom(donor.whole, rows);
  const isShared = changes && orUndefined(() => share(donor.file, whole));
  if (!isShared) writeRows(whole, [...rows]);
  writeRows(join(folder, changesName), isShared ? changes : []);
}

export function readTable(folder: string): Table {
  const table: Table = { files: new PathMap(), folders: new Map(), tracked: new PathMap() };
  for (const [each, row] of withChanges(readRows(join(folder, wholeName)), folder))
    addRow(table, each, row);
  return table;
}
