import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import type { Baseline, Difference } from "./baseline.js";
import { toText } from "./disk.js";
import { records } from "./git.js";
import type { Edit } from "./write.js";

/** One file that differs. A binary file, or a change of mode alone, counts no lines. */
export interface Change {
  /** Relative to the `cwd` that was given, with "/" between its parts. */
  path: string;
  kind: "added" | "modified" | "deleted";
  additions: number;
  deletions: number;
}

const side = (differences: Difference[], name: "before" | "after") =>
  differences.map((difference) => [difference.path, difference[name]] as const);

async function diffTrees(
  { store }: Baseline,
  differences: Difference[],
  flags: string[],
  settings: string[] = [],
) {
  if (differences.length === 0) return "";
  const trees = await Promise.all([
    store.tree(side(differences, "before")),
    store.tree(side(differences, "after")),
  ]);
  return store.git([...settings, "diff-tree", "-r", "--no-renames", ...flags, ...trees], {
    index: store.newPath(),
  });
}

export async function listChanges(baseline: Baseline, prefix: string): Promise<Change[]> {
  const differences = await baseline.compare();
  const counts = new Map(
    records(await diffTrees(baseline, differences, ["--numstat", "-z"])).map((record) => {
      const [additions, deletions, ...path] = record.split("\t");
      return [
        path.join("\t"),
        { additions: Number(additions) || 0, deletions: Number(deletions) || 0 },
      ];
    }),
  );
  return differences.map(({ path, before, after }) => ({
    path: toText(posix.relative(`/${prefix}`, `/${path}`)),
    kind: !before ? "added" : after ? "modified" : "deleted",
    ...(counts.get(path) ?? { additions: 0, deletions: 0 }),
  }));
}

const isText = (bytes: string) => isUtf8(Buffer.from(bytes, "latin1"));
const byFile = (patch: string) => patch.split(/(?<=\n)(?=diff --git )/);

/** Paths start from `prefix`, unless a change lies outside it; then from the repository's root. */
export async function unifiedDiff(baseline: Baseline, prefix: string): Promise<string> {
  const differences = await baseline.compare();
  const allInside = prefix !== "" && differences.every(({ path }) => path.startsWith(prefix));
  const relative = allInside ? [`--relative=${toText(prefix)}`] : [];
  const flags = ["--patch", "--binary", ...relative];
  const patch = await diffTrees(baseline, differences, flags);
  if (isText(patch)) return toText(patch);
  // A string cannot carry bytes that are not UTF-8, so such a file goes as a binary patch.
  const allBinary = ["-c", "diff.default.binary=true", "-c", "core.quotePath=true"];
  const binary = byFile(await diffTrees(baseline, differences, flags, allBinary));
  return toText(
    byFile(patch)
      .map((part, n) => (isText(part) ? part : binary[n]))
      .join(""),
  );
}

/** The differences with their contents, as the steps that lead from the baseline to now. */
export async function editsOf({ store }: Baseline, differences: Difference[]): Promise<Edit[]> {
  const [from, to] = await Promise.all([
    store.contents(side(differences, "before")),
    store.contents(side(differences, "after")),
  ]);
  return differences.map(({ path }) => ({ path, from: from.get(path), to: to.get(path) }));
}
