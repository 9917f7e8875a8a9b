import { relative } from "node:path";
import { inCheckout } from "../git/repository.js";
import { type GitPlace, git } from "../git/run.js";
import { entriesOf, isInside, linkAt, lstatOf, textAt, unique } from "../paths.js";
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

/** The blobs that a file may be, with either line ending. A filter could be a script that the agent has changed. */
function blobsOf(place: GitPlace, path: string): (string | undefined)[] {
  const text = linkAt(path) ?? (lstatOf(path)?.isFile() ? textAt(path) : undefined);
  if (text === undefined) return lstatOf(path) ? [] : [undefined];
  const hash = (args: string[], input?: string) =>
    git(place, ["hash-object", "--no-filters", ...args], input)?.trim() ?? "";
  const asSaved = linkAt(path) === undefined ? [hash(["--", path])] : [];
  return [...asSaved, hash(["--stdin"], text.replaceAll("\r\n", "\n"))];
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
    filesAt(path).every((file) =>
      blobsOf(place, file).some((blob) => known.has(`${blob} ${relative(place.cwd, file)}`)),
    )
  );
}

/**
 * The guarded files that git has had to leave as they were, on a switch, a merge or a reset. A commit
 * of all changes then undoes what the other branch did to them.
 */
export function leftBehind({ git: place, tips = [], readOnly }: Watch): string[] {
  const [start] = tips;
  const paths = inCheckout(place.cwd, readOnly);
  if (!start || paths.length === 0) return [];
  const atHead = changesIn(
    git(place, ["diff-tree", "-r", ...rawFlags, start, "HEAD", "--", ...paths]),
  );
  const stale = atHead.filter(
    ({ path, blob }) => !blobsOf(place, `${place.cwd}/${path}`).includes(blob),
  );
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
