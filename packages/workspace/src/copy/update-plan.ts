import { type Content, inMemory, onDisk } from "../content.js";
import { ancestorsOf, type Disk, isLink, isWithin } from "../disk.js";
import { findRenames } from "../record/renames.js";
import { compare, type Difference, type FileState, isSame, type State } from "../record/state.js";
import type { Store } from "../record/store.js";
import { isText, mergeText } from "../write/merge-text.js";
import { obstacles } from "../write/obstacles.js";
import type { Markers } from "./markers.js";

/** One file of the copy's, the project's, and what both were made from. */
export interface Meeting<File> {
  /** Where the outcome belongs. */
  path: string;
  base?: File;
  mine?: File;
  theirs?: File;
}

/** What each of the copy's files is to become. One with no content is removed. */
export type Writes = Map<string, Content | undefined>;

interface Sides {
  /** What the project and the copy last had in common. */
  common: State;
  copy: State;
  /** The project's changes since. */
  incoming: Difference[];
  /** The file as `setup` left it, where that is what the agent started from. */
  preparedAt(path: string): FileState | undefined;
}

/** Pairs each of the project's changes with the copy's file, under whatever name that has now. */
export async function findMeetings(store: Store, { common, copy, incoming, preparedAt }: Sides) {
  const meetings = new Map<string, Meeting<FileState>>();
  for (const { path, before, after: theirs } of incoming) {
    const [mine, prepared] = [copy.files.get(path), preparedAt(path)];
    // What only `setup` did gives way, and the user may have run the same setup.
    const base = isSame(mine, prepared) || isSame(theirs, prepared) ? prepared : before;
    meetings.set(path, { path, base, mine, theirs });
  }
  const lopsided = [...meetings.values()].filter(
    ({ base, mine, theirs }) => base && !mine !== !theirs && !isSame(base, mine),
  );
  if (lopsided.length === 0) return [...meetings.values()];
  const byProject = await findRenames(store, incoming);
  const byAgent = await findRenames(store, compare(common, copy));
  for (const { path: old, base, mine, theirs } of lopsided) {
    const path = (mine ? byProject : byAgent).get(old);
    if (path === undefined) continue;
    const other = meetings.get(path);
    if (mine ? other?.mine : other) continue;
    meetings.set(old, { path: old, base: mine, mine });
    meetings.set(path, {
      ...{ path, base },
      mine: mine ?? copy.files.get(path),
      theirs: theirs ?? other?.theirs,
    });
  }
  return [...meetings.values()];
}

const sameBytes = (a?: Content, b?: Content) =>
  a?.oid === b?.oid && isLink(a?.mode ?? 0) === isLink(b?.mode ?? 0);

/** What one meeting leaves in the copy. */
export async function resolve(meeting: Meeting<Content>, markers: Markers): Promise<Writes> {
  const { path, base, mine, theirs } = meeting;
  const only = (content?: Content): Writes => new Map([[path, content]]);
  const mode = (mine && mine.mode !== base?.mode ? mine : theirs)?.mode ?? 0;
  const withMode = (content?: Content) =>
    content && mine && theirs && isLink(mine.mode) === isLink(theirs.mode)
      ? { ...content, mode }
      : content;
  if (sameBytes(mine, base)) return only(withMode(theirs));
  if (sameBytes(theirs, base) || sameBytes(mine, theirs)) return only(withMode(mine));
  if (mine && theirs) {
    const from = base && isText(base) ? base : inMemory(mode, Buffer.alloc(0));
    const merged = await mergeText({ mine, base: from, theirs }, markers.labels);
    if (merged) return only(inMemory(mode, merged.bytes));
  } else if ([mine, theirs].every((each) => !each || isText(each))) {
    return only(markers.around(mine, theirs));
  }
  const writes = only(markers.pointingAside(path, mine, theirs));
  if (mine) writes.set(markers.asideOf(path, "copy"), mine);
  if (theirs) writes.set(markers.asideOf(path, "project"), theirs);
  return writes;
}

/** Where one side has a file and the other a folder, the folder keeps the name. */
export function makeRoom(writes: Writes, disk: Disk, project: State, markers: Markers): void {
  const written = () => [...writes].flatMap(([path, content]) => (content ? path : []));
  function putAside(path: string) {
    const side = project.files.has(path) ? "project" : "copy";
    writes.set(markers.asideOf(path, side), writes.get(path));
    writes.set(path, undefined);
  }
  const folders = new Set(written().flatMap(ancestorsOf));
  for (const path of written()) if (folders.has(path)) putAside(path);
  const leaving = new Set([...writes.keys()].filter((path) => disk.file(path)));
  for (const path of written()) {
    const [obstacle] = obstacles(disk, [path], leaving);
    if (obstacle === undefined) continue;
    const stats = isWithin(path, obstacle) && disk.file(obstacle);
    if (!stats) putAside(path);
    else {
      writes.set(markers.asideOf(obstacle, "copy"), onDisk(disk, obstacle, stats));
      writes.set(obstacle, undefined);
      leaving.add(obstacle);
    }
  }
}
