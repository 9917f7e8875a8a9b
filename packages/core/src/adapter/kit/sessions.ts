import { join } from "node:path";
import type { SessionInfo } from "../../protocol/queries.js";
import { jsonLines } from "../../protocol/values.js";
import type { Host } from "../host.js";
import { unreadable } from "./files.js";

/** What `find` gives for the smallest excerpt of a file in which it finds anything. */
export function findInFile<Found>(
  excerpts: Iterable<string>,
  find: (text: string) => Found | undefined,
): Found | undefined {
  for (const text of excerpts) {
    const found = find(text);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The last rows of a log of JSON lines, back to the time `since`, which is in ISO 8601 form. */
export function rowsSince<Row>(host: Host, path: string | undefined, since: string) {
  let rows: (Row & { timestamp: string })[] = [];
  for (const end of path ? host.readExcerpts(path, "end") : []) {
    const dated = [...jsonLines<(typeof rows)[number]>(end)].filter((row) => row.timestamp);
    rows = dated.filter(({ timestamp }) => timestamp >= since);
    if (rows.length < dated.length) break;
  }
  return rows;
}

/** Whether two paths name one folder, whatever their links, and however their accents are composed. */
export function isSameFolder(host: Host, one: string, other: string): boolean {
  const plain = (path: string) => (host.realPath(path) ?? path).normalize();
  return plain(one) === plain(other);
}

type Describe = (text: string, path: string) => Omit<SessionInfo, "updatedAt"> | undefined;

function describeFile(host: Host, path: string, describe: Describe): ReturnType<Describe> {
  let start = "";
  for (start of host.readExcerpts(path, "start")) {
    const session = describe(start, path);
    if (!session) continue;
    // A CLI saves a new title at the end.
    const [end = ""] = host.readExcerpts(path, "end");
    return start.endsWith(end) ? session : (describe(start + end, path) ?? session);
  }
  if (/\S/.test(start) && !/^[ \t]*\{/m.test(start))
    throw unreadable(path, "no line of it is JSON");
  return undefined;
}

/**
 * For a CLI that keeps a file for each session. It reads the newest files until it has `limit`
 * sessions of `host.cwd`. `describe` gets the first and last lines of a large file, and more of
 * them if it gives nothing, as it must for a file that holds no conversation.
 */
export function sessionsInFiles(
  host: Host,
  paths: string[],
  limit: number,
  describe: Describe,
): SessionInfo[] {
  const files = paths
    .map((path) => ({ path, updatedAt: host.modifiedAt(path) ?? new Date(0) }))
    .sort((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime());
  const sessions: SessionInfo[] = [];
  for (const { path, updatedAt } of files) {
    if (sessions.length >= limit) break;
    const session = describeFile(host, path, describe);
    // Two projects' folders can have one name, since CLIs flatten their paths.
    if (session && isSameFolder(host, session.cwd, host.cwd))
      sessions.push({ ...session, updatedAt });
  }
  return sessions;
}

/** For rows that form a tree: the way from the oldest ancestor of the last row down to that row. */
export function lastBranch<Row>(
  rows: Row[],
  idOf: (row: Row) => unknown,
  parentOf: (row: Row) => unknown,
): Row[] {
  const byId = new Map(rows.map((row) => [idOf(row), row]));
  const branch = new Set<Row>();
  for (let row = rows.at(-1); row && !branch.has(row); row = byId.get(parentOf(row) ?? ""))
    branch.add(row);
  return [...branch].reverse();
}

/** The paths in a folder whose names end in this way. */
export const filesIn = (host: Host, folder: string, ending: string) =>
  host.list(folder).flatMap((name) => (name.endsWith(ending) ? join(folder, name) : []));
