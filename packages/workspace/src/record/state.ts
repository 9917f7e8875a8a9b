import type { Stats } from "node:fs";
import type { Owner } from "../content.js";
import { childOf, identityOf, nameOf, parentOf } from "../disk.js";
import type { IgnoreRules } from "./ignore-rules.js";
import type { PathMap } from "./path-map.js";
import type { Entry } from "./store.js";

export interface FileState
  extends Entry,
    Owner,
    Pick<Stats, "size" | "ino" | "mtimeMs" | "ctimeMs" | "birthtimeMs"> {
  /** It was written so shortly before the scan that its times prove nothing. */
  isFresh: boolean;
  ignored: boolean;
  /** One of the baseline's saved indexes has these times, so git can tell if it is touched. */
  isWatched: boolean;
}

export interface FolderState extends Owner {
  mode: number;
  identity: string;
  /** The names of all that is in it. */
  names: string[];
  /** Its time of change, if that is old enough to prove later that `names` still holds. */
  listedAt?: number;
}

export interface Uncovered {
  identity: string;
  isFolder: boolean;
  mtimeMs: number;
}

/** A project at one moment. */
export interface State {
  /** The files and links that are covered: their bytes are in the store. */
  files: PathMap<FileState>;
  folders: Map<string, FolderState>;
  /** What is there but is never read or rewritten, such as an ignored folder. */
  uncovered: Map<string, Uncovered>;
  /** The uncovered things that are not ignored and could not be read, each with its error. */
  unreadable: Map<string, Error>;
  /** The names in each uncovered thing, and in the first of those inside them. The others may hold any. */
  namesInside: Map<string, ReadonlySet<string>>;
  /** Where the uncovered things are, and the first of those inside them, by identity. */
  origins: Map<string, string>;
  rules: IgnoreRules;
  tracked: PathMap<true>;
  excludeFiles: Map<string, string>;
}

/** One path whose bytes or mode are not as they were. */
export interface Difference {
  path: string;
  before?: FileState;
  after?: FileState;
  /** Its contents must not be shown. */
  ignored: boolean;
}

/** Whether something that is not covered was at this path, or may have been. */
export function wasUncovered(state: State, path: string): boolean {
  if (state.uncovered.has(path)) return true;
  if (path === "") return false;
  const folder = parentOf(path);
  return state.namesInside.get(folder)?.has(nameOf(path)) ?? wasUncovered(state, folder);
}

export const isSame = (a?: Entry, b?: Entry) => a?.oid === b?.oid && a?.mode === b?.mode;

/** Tells an ignored file under a new name, as after `mv .env .env.old` or `cp .env .env.bak`. */
function recognizeIgnored({ files }: State): (file: FileState) => boolean {
  const secrets = files.where(({ ignored, size }) => ignored && size > 0);
  if (secrets.length === 0) return () => false;
  const marks = new Set(secrets.flatMap(([, file]) => [file.oid, identityOf(file)]));
  // A `.env` that is still the same as `.env.example` holds no secret.
  const sizes = new Set(secrets.map(([, { size }]) => size));
  for (const [, { oid }] of files.where(({ ignored, size }) => !ignored && sizes.has(size)))
    marks.delete(oid);
  return (file) => marks.has(file.oid) || marks.has(identityOf(file));
}

/** How two states differ, sorted by path. The ignored files of `secrets` stay hidden under any name. */
export function compare(earlier: State, later: State, secrets = earlier): Difference[] {
  const wasIgnored = recognizeIgnored(secrets);
  const differences: Difference[] = [];
  let missing = earlier.files.size;
  for (const [folder, table] of later.files.tables()) {
    const earlierTable = earlier.files.in(folder);
    table.forEach((after, name) => {
      const before = earlierTable.get(name);
      if (before) missing--;
      if (before === after || isSame(before, after)) return;
      const ignored = after.ignored || wasIgnored(after);
      differences.push({ path: childOf(folder, name), before, after, ignored });
    });
  }
  for (const [folder, table] of missing > 0 ? earlier.files.tables() : []) {
    const laterTable = later.files.in(folder);
    table.forEach((before, name) => {
      if (laterTable.has(name)) return;
      const path = childOf(folder, name);
      const becameData = before.ignored && before.size === 0 && later.uncovered.has(path);
      if (!becameData) differences.push({ path, before, ignored: before.ignored });
    });
  }
  return differences.sort((a, b) => (a.path < b.path ? -1 : 1));
}
