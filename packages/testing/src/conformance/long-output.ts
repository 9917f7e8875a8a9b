import assert from "node:assert/strict";
import { outputGap } from "@anyagent/core/adapter";
import { type Case, eventsOf } from "./case.js";

const upTo = (last: number) => Array.from({ length: last }, (_, n) => n + 1).join("\n");

/** The pieces between the marks must be the output itself, with something left out only at a mark. */
function assertWholeOrMarked(shown: string, whole: string, what: string): void {
  const pieces = shown.split(outputGap.trim()).map((piece) => piece.trim());
  let place = 0;
  for (const [n, piece] of pieces.entries()) {
    const found = whole.indexOf(piece, place);
    const ends = JSON.stringify([piece.slice(0, 40), piece.slice(-40)]);
    assert.ok(found >= 0, `${what} has a piece that was not printed so, or not then: ${ends}`);
    assert.ok(n > 0 || found === 0, `${what} lacks its start, with no mark: ${ends}`);
    const isCut = n === pieces.length - 1 && !whole.endsWith(piece);
    assert.ok(!isCut, `${what} lacks its end, with no mark: ${ends}`);
    place = found + piece.length;
  }
}

/** A result also has the CLI's own lines, such as an exit code or the file that holds it all. */
const withoutNotes = (result: string) =>
  result
    .split("\n")
    .filter((line) => /^\d+$/.test(line) || line === outputGap.trim())
    .join("\n");

export const longOutput: Case[] = [
  {
    name: "a command's long output is whole, or each gap in it is marked",
    appliesTo: ({ conformance }) => !conformance.noToolEvents,
    async run({ agent, script }) {
      const commands = [
        { last: 2000, shell: "seq 2000" },
        { last: 50_000, shell: "sleep 1; seq 20000; sleep 0.5; seq 20001 50000" },
        // A terminal takes seconds over this much, and only live output has a limit that high.
        ...(agent.supports("liveOutput") ? [{ last: 700_000, shell: "sleep 1; seq 700000" }] : []),
      ];
      script(...commands.map(({ shell }) => ({ shell })), { say: "Done." });
      const { events } = await agent.run("Count.");
      for (const [n, { last, shell }] of commands.entries()) {
        const { callId, output } = eventsOf(events, "tool-result")[n] ?? assert.fail(shell);
        assertWholeOrMarked(withoutNotes(output), upTo(last), `The result of ${shell}`);
        const live = eventsOf(events, "tool-output").filter((each) => each.callId === callId);
        // A command that ends at once may have no live output.
        if (live.length === 0 && (n === 0 || !agent.supports("liveOutput"))) continue;
        const shown = live.map(({ text }) => text).join("");
        assert.notEqual(shown, "", `There is no live output of ${shell}`);
        assertWholeOrMarked(shown, upTo(last), `The live output of ${shell}`);
      }
    },
  },
];
