import { mkdirSync } from "node:fs";
import { ancestorsOf, Disk, isWithin, nameOf, toText } from "../disk.js";
import { conflict, someOf } from "../errors.js";
import { type Baseline, currentState } from "../record/baseline.js";
import { PathMap } from "../record/path-map.js";
import { compare, type State, wasUncovered } from "../record/state.js";
import { type PathOptions, select } from "../selection.js";
import type { FolderPlan, Move } from "./journal.js";
import { obstacles } from "./obstacles.js";
import { transact } from "./transaction.js";

type IsChosen = (path: string) => boolean;

/** The uncovered things that have been moved, and whose places are free. It adds to `leaving`. */
function planMoves(disk: Disk, then: State, now: State, isChosen: IsChosen, leaving: Set<string>) {
  const found = [...now.uncovered].flatMap(([from, { identity, isFolder, mtimeMs }]) => {
    const to = then.origins.get(identity) ?? from;
    const isInPlace = then.uncovered.get(from)?.identity === identity;
    // When git moves a submodule, it rewrites its `.git` file to suit the new place.
    const isRewritten =
      nameOf(from) === ".git" && !isFolder && then.uncovered.get(to)?.mtimeMs !== mtimeMs;
    const isMove = !isInPlace && !isRewritten && !isWithin(to, from) && !isWithin(from, to);
    return isMove && (isChosen(from) || isChosen(to)) ? [{ from, to, identity }] : [];
  });
  const moves: Move[] = [];
  for (const move of found.sort((a, b) => (a.to < b.to ? -1 : 1))) {
    leaving.add(move.from);
    if (obstacles(disk, [move.to], leaving).length === 0) moves.push(move);
    else leaving.delete(move.from);
  }
  return moves;
}

function planFolders(then: State, now: State, isChosen: IsChosen, touched: string[]): FolderPlan {
  const above = new Set(touched.flatMap(ancestorsOf));
  const onlyIn = (a: State, b: State) =>
    [...a.folders].filter(([path]) => !b.folders.has(path) && (isChosen(path) || above.has(path)));
  const withOtherMode = [...then.folders].filter(
    ([path, { mode }]) => (now.folders.get(path)?.mode ?? mode) !== mode && isChosen(path),
  );
  const wasFolder = (path: string) =>
    then.uncovered.get(path)?.isFolder ?? wasUncovered(then, path);
  return {
    wanted: [...onlyIn(then, now), ...withOtherMode].map(([path, { mode, uid, gid }]) => [
      path,
      { mode, uid, gid },
    ]),
    unwanted: onlyIn(now, then).flatMap(([path]) => (wasFolder(path) ? [] : path)),
  };
}

/** Puts a baseline's files back. It gives the state that it replaced, and where that is kept. */
export function restore(baseline: Baseline, options: PathOptions) {
  const { project, store, state: then } = baseline;
  mkdirSync(project.root, { recursive: true });
  return transact(project.root, async (commit) => {
    // With the old rules back, git would track what only the new ones ignore.
    const now = await currentState(baseline, options.paths ? {} : { purpose: "restore" });
    const known = [then, now].flatMap((each) => [each.files, each.folders, each.uncovered]);
    const isChosen = select(
      options,
      project,
      known.map((paths) => paths.keys()),
    );
    const differences = compare(then, now).filter(({ path }) => isChosen(path));
    const pathsWith = (side: "before" | "after") =>
      differences.flatMap((each) => (each[side] ? [each.path] : []));

    const keptAt = await store.withContents(
      differences.map(({ before }) => before),
      (contents) => {
        const disk = new Disk(project.root);
        const leaving = new Set(pathsWith("after"));
        const moves = planMoves(disk, then, now, isChosen, leaving);
        const inTheWay = obstacles(disk, pathsWith("before"), leaving);
        if (inTheWay.length > 0) {
          const message = `Nothing was restored, since that would destroy other files: ${someOf(inTheWay.map(toText))}.`;
          throw conflict(message, inTheWay, "Move them away, and restore again.");
        }
        const writes = differences.map(({ path, before }, n) => ({
          path,
          content: contents[n],
          owner: before,
        }));
        const touched = [...leaving, ...pathsWith("before"), ...moves.map(({ to }) => to)];
        const folders = planFolders(then, now, isChosen, touched);
        return commit({ job: "restore", writes, moves, folders });
      },
    );
    // What has come back must count as a change from `now`, whatever its rules say.
    const tracked = new PathMap(now.tracked);
    for (const { path, before } of differences)
      if (before?.ignored === false) tracked.set(path, true);
    // And what had to stay hidden as a change must stay hidden as the reverse change.
    for (const { after, ignored } of differences) if (after && ignored) after.ignored = true;
    return { replaced: { ...now, tracked }, keptAt };
  });
}
