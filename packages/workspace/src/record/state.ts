import type { Stats } from "node:fs";
import type { Owner } from "../content.js";
import { identityOf } from "../disk.js";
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
  /** The paths of all that is in it. */
  children: string[];
  /** Its time of change, if that is old enough to prove later that `children` still holds. */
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

const isSame = (a?: Entry, b?: Entry) => a?.oid === b?.oid && a?.mode === b?.mode;

/** Tells an ignored file under a new name, as after `mv .env .env.old` or `cp .env .env.bak`. */
function recognizeIgnored({ files }: State): (file: FileState) => boolean {
  const marks = new Set<string>();
  files.forEach((file) => {
    if (file.ignored && file.size > 0) marks.add(file.oid).add(identityOf(file));
  });
  if (marks.size === 0) return () => false;
  // A `.env` that is still the same as `.env.example` holds no secret.
  files.forEach(({ ignored, oid }) => {
    if (!ignored) marks.delete(oid);
  });
  return (file) => marks.has(file.oid) || marks.has(identityOf(file));
}

/** How two states differ, sorted by path. */
export function compare(earlier: State, later: State): Difference[] {
  const wasIgnored = recognizeIgnored(earlier);
  const differences: Difference[] = [];
  let missing = earlier.files.size;
  later.files.forEach((after, path) => {
    const before = earlier.files.get(path);
    if (before) missing--;
    if (before === after || isSame(before, after)) return;
    differences.push({ path, before, after, ignored: after.ignored || wasIgnored(after) });
  });
  for (const [path, before] of missing > 0 ? earlier.files : []) {
    if (later.files.has(path)) continue;
    const becameData = before.ignored && before.size === 0 && later.uncovered.has(path);
    if (!becameData) differences.push({ path, before, ignored: before.ignored });
  }
  return differences.sort((a, b) => (a.path < b.path ? -1 : 1));
}
