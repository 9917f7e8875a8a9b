import { diffLibrary } from "./library.js";

/** A line of one text: its place there, and a number that equal lines share. */
interface Line {
  at: number;
  id: number;
}

type Pair = [before: Line, after: Line];

// The search for the shortest diff is quadratic in the lines that changed.
const mostChangedLines = 1000;
const windowLines = 200;

function shortest(before: Line[], after: Line[]): Pair[] | undefined {
  const ids = (lines: Line[]) => lines.map(({ id }) => id);
  const options = { maxEditLength: mostChangedLines };
  const parts = diffLibrary().diffArrays(ids(before), ids(after), options);
  let [i, j] = [0, 0];
  return parts?.flatMap(({ added, removed, count }) => {
    if (!added) i += count;
    if (!removed) j += count;
    if (added || removed) return [];
    return before.slice(i - count, i).map((line, n) => [line, after[j - count + n]] as Pair);
  });
}

/** The index of each line that occurs once, by its id. */
function singles(lines: Line[]): Map<number, number> {
  const places = new Map<number, number>();
  for (const [index, { id }] of lines.entries()) places.set(id, places.has(id) ? -1 : index);
  return new Map([...places].filter(([, index]) => index >= 0));
}

/** The indexes of the longest run of lines that each side has once, and in the same order. */
function anchors(before: Line[], after: Line[]): [number, number][] {
  type Run = { i: number; j: number; previous?: Run };
  const inAfter = singles(after);
  // For each length, the run that ends earliest.
  const runs: Run[] = [];
  for (const [id, i] of singles(before)) {
    const j = inAfter.get(id);
    if (j === undefined) continue;
    let [low, high] = [0, runs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((runs[middle] as Run).j < j) low = middle + 1;
      else high = middle;
    }
    runs[low] = { i, j, previous: runs[low - 1] };
  }
  const found: [number, number][] = [];
  for (let run = runs.at(-1); run; run = run.previous) found.push([run.i, run.j]);
  return found.reverse();
}

/** For many changes among lines that all repeat: the shortest diff of a stretch at a time. */
function byWindows(before: Line[], after: Line[]): Pair[] {
  const kept: Pair[] = [];
  for (let [i, j] = [0, 0]; i < before.length && j < after.length; ) {
    const [left, right] = [before.slice(i, i + windowLines), after.slice(j, j + windowLines)];
    const pairs = shortest(left, right) ?? [];
    // The later pairs may be due to where the window ends.
    const sure = pairs.slice(0, Math.ceil(pairs.length / 2));
    const last = sure.at(-1);
    kept.push(...sure);
    i += last ? left.indexOf(last[0]) + 1 : windowLines;
    j += last ? right.indexOf(last[1]) + 1 : windowLines;
  }
  return kept;
}

function alsoIn(other: Line[], lines: Line[]): Line[] {
  const ids = new Set(other.map(({ id }) => id));
  return lines.filter(({ id }) => ids.has(id));
}

function pairUp(wholeBefore: Line[], wholeAfter: Line[]): Pair[] {
  // Most changed lines are on one side only, and leaving those out makes no diff longer.
  const [before, after] = [alsoIn(wholeAfter, wholeBefore), alsoIn(wholeBefore, wholeAfter)];
  const pairs = before.length === 0 ? [] : shortest(before, after);
  if (pairs) return pairs;
  const fixed = anchors(before, after);
  if (fixed.length === 0) return byWindows(before, after);
  return [...fixed, [before.length, after.length] as const].flatMap(([i, j], n) => {
    const [lastI, lastJ] = fixed[n - 1] ?? [-1, -1];
    const between = pairUp(before.slice(lastI + 1, i), after.slice(lastJ + 1, j));
    return n < fixed.length ? [...between, [before[i], after[j]] as Pair] : between;
  });
}

/** The lines that a diff leaves alone, in order, as their indexes on both sides. */
export function commonLines(before: string[], after: string[]): [number, number][] {
  const ids = new Map<string, number>();
  const numbered = (lines: string[]) =>
    lines.map((text, at) => {
      const id = ids.get(text) ?? ids.size;
      ids.set(text, id);
      return { at, id };
    });
  return pairUp(numbered(before), numbered(after)).map(([left, right]) => [left.at, right.at]);
}
