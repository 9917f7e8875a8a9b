import { relative } from "node:path";
import { type GitPlace, git } from "../git/run.js";
import { entriesOf, isInside, linkAt, lstatOf, unique } from "../paths.js";
import type { Watch } from "./watch.js";

/** `HEAD`, and the tip of each ref. */
export const tipsOf = (place: GitPlace) =>
  (git(place, ["rev-parse", "HEAD", "--all"]) ?? "").split("\n").filter(Boolean);

const rawFlags = ["--raw", "-z", "--no-abbrev", "--no-renames"];

/** The path and the new blob of each change that git lists. A deleted file has none. */
const changesIn = (raw = "") =>
  [...raw.matchAll(/:\d+ \d+ \w+ (\w+) \w+\0([^\0]+)\0/g)].map(([, blob = "", path = ""]) => ({
    path,
    blob: /^0+$/.test(blob) ? undefined : blob,
  }));

/** The blob that git would make of a file as it is now. */
function blobOf(place: GitPlace, path: string): string | undefined {
  const link = linkAt(path);
  if (link !== undefined) return git(place, ["hash-object", "--stdin"], link)?.trim();
  return lstatOf(path)?.isFile() ? git(place, ["hash-object", "--", path])?.trim() : undefined;
}

const filesAt = (path: string): string[] =>
  lstatOf(path)?.isDirectory()
    ? entriesOf(path).flatMap(({ name }) => filesAt(`${path}/${name}`))
    : [path];

/** Whether all at a path is as some commit has it which is not the agent's. Then a checkout put it there. */
export function isFromCommit(path: string, { git: place, tips }: Watch): boolean {
  if (!isInside(path, place.cwd) || tips?.length === 0) return false;
  const log = [
    "log",
    "-m",
    "--format=",
    "--no-show-signature",
    ...rawFlags,
    ...(tips ? ["--stdin"] : ["--all"]),
    "--",
    path,
  ];
  const known = new Set(
    changesIn(git(place, log, tips?.join("\n"))).map(({ path, blob }) => `${blob} ${path}`),
  );
  return (
    known.size > 0 &&
    filesAt(path).every((file) => known.has(`${blobOf(place, file)} ${relative(place.cwd, file)}`))
  );
}

/**
 * The guarded files that git has had to leave as they were, on a switch, a merge or a reset. A commit
 * of all changes then undoes what the other branch did to them.
 */
export function leftBehind({ git: place, tips = [], readOnly }: Watch): string[] {
  const [start] = tips;
  const paths = readOnly.filter(
    (path) => isInside(path, place.cwd) && !/\/(\.git|node_modules)(\/|$)/.test(path),
  );
  if (!start || paths.length === 0) return [];
  const atHead = changesIn(
    git(place, ["diff-tree", "-r", ...rawFlags, start, "HEAD", "--", ...paths]),
  );
  const stale = atHead.filter(({ path, blob }) => blob !== blobOf(place, `${place.cwd}/${path}`));
  const log = [
    "log",
    "--format=",
    "--no-show-signature",
    ...rawFlags,
    "HEAD",
    "--branches",
    "--stdin",
    "--",
    ...paths,
  ];
  const committed = changesIn(git(place, log, tips.map((tip) => `^${tip}`).join("\n")));
  const reverted = committed.filter(
    ({ path, blob }) => blob === git(place, ["rev-parse", "--verify", `${start}:${path}`])?.trim(),
  );
  return unique([...stale, ...reverted].map(({ path }) => path));
}
