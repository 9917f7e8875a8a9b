import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { posix } from "node:path";
import { AnyAgentError } from "@anyagent/core";
import { isLarge, largeMiB } from "../content.js";
import { toText } from "../disk.js";
import { someOf } from "../errors.js";
import { records } from "../git.js";
import { type Filtering, throughFilters } from "./filters.js";
import type { Difference } from "./state.js";
import { removeTree, type Store } from "./store.js";

/** One file that differs. A binary, large or ignored file, or a change of mode alone, counts no lines. */
export interface Change {
  /** Relative to the `cwd` that was given, with "/" between its parts. */
  path: string;
  /** What happened to the file. */
  kind: "added" | "modified" | "deleted";
  /** How many lines were added. */
  additions: number;
  /** How many lines were deleted. */
  deletions: number;
  /** Set for an ignored file, such as `.env`. Its contents are in no diff. */
  ignored?: true;
}

// Half of what one string can hold.
const mostDiffMiB = 256;

const shown = (differences: Difference[]) => differences.filter(({ ignored }) => !ignored);

const hasLargeSide = ({ before, after }: Difference) => isLarge(before) || isLarge(after);

/** A path as the caller knows it, from their `cwd`. */
export const nameIn = (prefix: string, path: string) =>
  toText(posix.relative(`/${prefix}`, `/${path}`));

function treesOf(store: Store, differences: Difference[], prefix: string) {
  const tree = (side: "before" | "after") =>
    store.tree(differences.map((each) => [prefix + each.path, each[side]]));
  return Promise.all([tree("before"), tree("after")]);
}

const diffTree = ["diff-tree", "-r", "--no-renames"];

async function countLines(store: Store, differences: Difference[]) {
  if (differences.length === 0) return undefined;
  const trees = (["before", "after"] as const).map((side) =>
    store.numberedTree(differences.map((each) => each[side])),
  );
  return new Map(
    records(await store.git([...diffTree, "--numstat", "-z", ...trees])).map((record) => {
      const [additions, deletions, n] = record.split("\t");
      const counts = { additions: Number(additions) || 0, deletions: Number(deletions) || 0 };
      return [differences[Number(n)]?.path, counts];
    }),
  );
}

export async function listChanges(
  store: Store,
  differences: Difference[],
  prefix: string,
): Promise<Change[]> {
  const counts = await countLines(
    store,
    shown(differences).filter((each) => !hasLargeSide(each)),
  );
  return differences.map(({ path, before, after, ignored }) => ({
    path: nameIn(prefix, path),
    kind: !before ? "added" : after ? "modified" : "deleted",
    ...(counts?.get(path) ?? { additions: 0, deletions: 0 }),
    ...(ignored && { ignored }),
  }));
}

async function patchOf(store: Store, trees: string[], settings: string[] = []): Promise<string> {
  const file = store.newPath();
  try {
    await store.git([
      ...settings,
      ...diffTree,
      "--patch",
      "--binary",
      `--output=${file}`,
      ...trees,
    ]);
    if ((await stat(file)).size <= mostDiffMiB << 20) return await readFile(file, "latin1");
    const message = `The diff is over ${mostDiffMiB} MiB. Ask for fewer files with "paths".`;
    throw new AnyAgentError("Invocation", message);
  } finally {
    await removeTree(file);
  }
}

const isText = (bytes: string) => isUtf8(Buffer.from(bytes, "latin1"));
export const byFile = (patch: string) => patch.split(/(?<=\n)(?=diff --git )/);

/** Paths start from the repository's root, which is how `git apply` reads them in any folder. */
export async function unifiedDiff(baseline: Filtering, differences: Difference[]): Promise<string> {
  const { store, project } = baseline;
  if (shown(differences).length === 0) return "";
  const large = shown(differences)
    .filter(hasLargeSide)
    .map(({ path }) => toText(path));
  if (large.length > 0) {
    const message = `A diff cannot hold a file of over ${largeMiB} MiB: ${someOf(large)}. Ask for the other files with "paths".`;
    throw new AnyAgentError("Invocation", message);
  }
  const cleaned = await throughFilters(baseline, shown(differences));
  const trees = await treesOf(store, cleaned, project.patchPrefix);
  const patch = await patchOf(store, trees);
  if (isText(patch)) return toText(patch);
  // A string cannot carry bytes that are not UTF-8, so such a file goes as a binary patch.
  const allBinary = ["-c", "diff.default.binary=true", "-c", "core.quotePath=true"];
  const binary = byFile(await patchOf(store, trees, allBinary));
  return toText(
    byFile(patch)
      .map((part, n) => (isText(part) ? part : binary[n]))
      .join(""),
  );
}
