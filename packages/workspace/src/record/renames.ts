import { isLarge } from "../content.js";
import { records } from "../git.js";
import type { Difference } from "./state.js";
import type { Store } from "./store.js";

/** The new name of each deleted file that git would take for renamed. */
export async function findRenames(store: Store, differences: Difference[]) {
  const only = (side: "before" | "after", other: "before" | "after") =>
    differences.flatMap((each) =>
      each[other] || each.ignored || !each[side]?.size || isLarge(each[side])
        ? []
        : [[each.path, each[side]] as const],
    );
  const sides = [only("before", "after"), only("after", "before")];
  const renames = new Map<string, string>();
  if (sides.some(({ length }) => length === 0)) return renames;
  const trees = await Promise.all(sides.map((entries) => store.tree(entries)));
  const args = ["diff-tree", "-r", "-z", "--find-renames", "--diff-filter=R", "--name-status"];
  const fields = records(await store.git([...args, ...trees]));
  for (let n = 0; n < fields.length; n += 3) renames.set(fields[n + 1] ?? "", fields[n + 2] ?? "");
  return renames;
}
