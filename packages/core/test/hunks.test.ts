import { applyPatch, diffLines } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hunksBetween } from "../src/engine/diffs/unified.js";

const count = (hunks, mark) => hunks.split("\n").filter((line) => line[0] === mark).length;

/** The hunks between two texts, once another program has made the second from the first with them. */
function checkedHunks(before, after) {
  const hunks = hunksBetween(before, after);
  const patched = applyPatch(before, `--- a\n+++ b\n${hunks}`, { autoConvertLineEndings: false });
  expect(patched === after, "The hunks give another text.").toBe(true);
  return hunks;
}

test("hunks give the new text byte for byte, and are as short as the diff library's", async () => {
  const line = fc.constantFrom("a\n", "a\r\n", "b\n", "\n", "\uFEFFa\n", "-- c\n", "\\ d\n", "e");
  const kept = line.map((text) => [text, text]);
  const changed = fc.tuple(fc.option(line, { nil: "" }), fc.option(line, { nil: "" }));
  const pairs = fc.array(fc.oneof({ arbitrary: kept, weight: 4 }, changed), { size: "medium" });
  const property = fc.property(pairs, (lines) => {
    const [before, after] = [0, 1].map((side) => lines.map((pair) => pair[side]).join(""));
    const hunks = checkedHunks(before, after);
    const parts = diffLines(before, after).filter(({ added, removed }) => added || removed);
    expect(count(hunks, "-") + count(hunks, "+")).toBe(
      parts.reduce((n, part) => n + part.count, 0),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

const long = (line) => Array.from({ length: 20_020 }, (_line, n) => `${line(n)}\n`).join("");

test.each([
  ["a renamed word", (n) => `old ${n}`, (n) => `${n % 20 ? "old" : "new"} ${n}`, 1001],
  ["swapped neighbours", (n) => n, (n) => (n % 20 < 2 ? n ^ 1 : n), 1001],
  ["lines that all repeat", (n) => n % 7, (n) => (n % 20 ? n % 7 : (n + 3) % 7), 1001],
  ["a whole rewrite", (n) => `old ${n}`, (n) => `new ${n}`, 20_020],
])("in a long file, %s changes no other line", (_name, before, after, lines) => {
  const hunks = checkedHunks(long(before), long(after));
  expect([count(hunks, "-"), count(hunks, "+")]).toEqual([lines, lines]);
});

test("long texts with nothing in order still get true hunks", () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed;
  };
  for (const kinds of [2, 50, 6000]) {
    const text = () => Array.from({ length: 6000 }, () => random() % kinds).join("\n");
    checkedHunks(text(), text());
  }
});
