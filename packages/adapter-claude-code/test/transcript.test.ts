import { describe, expect, test } from "vitest";
import { liveTurns } from "../src/transcript.js";

// Synthetic rows, with only the fields that decide which turns a file holds.
const user = (uuid, parentUuid, content = uuid, more = {}) => ({
  type: "user",
  uuid,
  parentUuid,
  message: { content },
  ...more,
});
const reply = (uuid, parentUuid) => ({
  type: "assistant",
  uuid,
  parentUuid,
  message: { content: [] },
});
const note = (uuid, parentUuid) => ({ type: "attachment", uuid, parentUuid, attachment: {} });
const compaction = (uuid) => [
  { type: "system", subtype: "compact_boundary", uuid, parentUuid: null },
  user(`${uuid}-summary`, uuid, "So far.", { isCompactSummary: true }),
];
const first = [user("A", null), reply("a", "A")];
const two = [...first, user("B", "a"), reply("b", "B")];

describe("the turns of a file", () => {
  test.each([
    ["leave out what was rewound", [...two, user("C", "b"), note("n", "a"), user("D", "n")], "AD"],
    ["leave out a first turn that was rewound", [...two, user("C", null)], "C"],
    ["follow the branch that was last added to", [...two, user("C", "a"), user("D", "b")], "ABD"],
    ["go on past a break in the chain", [...two, user("C", "lost")], "ABC"],
    [
      "go on past a compaction whose kept reply is saved after the summary",
      [...first, user("B", "a"), ...compaction("k"), reply("b", "k-summary"), user("C", "b")],
      "ABC",
    ],
    [
      "go on past a compaction that writes earlier rows again",
      [...two, ...first, ...compaction("k"), note("n", "A"), user("C", "n")],
      "ABC",
    ],
  ])("%s", (_name, rows, prompts) => {
    expect(liveTurns(rows).map(({ text }) => text)).toEqual([...prompts]);
  });

  test("have the block that the user typed, without an editor's", () => {
    const blocks = ["<ide_opened_file>a.ts</ide_opened_file>", "<ide_selection>x</ide_selection>"];
    const content = [...blocks, "<ide_selection>Mine</ide_selection>"].map((text) => ({
      type: "text",
      text,
    }));
    expect(liveTurns([user("A", null, content)])[0].text).toBe(
      "<ide_selection>Mine</ide_selection>",
    );
  });
});
