import { expect, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { continueCli } from "../src/index.js";

// Synthetic lines, in the shapes that the reporter prints.
const reply = (content, finish_reason, usage = { inputTokens: 10, outputTokens: 5 }) => [
  { type: "chunk", choice: { delta: { content }, finish_reason } },
  { type: "reply-end", usage },
];
const run = (...lines) => [{ type: "loop-start" }, ...lines, { type: "loop-end" }, { type: "end" }];

describeRobustParser(
  continueCli(),
  run(
    ...reply("Looking.", "tool_calls"),
    { type: "call", id: "one", tool: "Bash", input: { command: "ls" } },
    { type: "result", id: "one", status: "done", output: "notes.txt" },
    ...reply("There is a file.", "stop"),
  ),
);

test("the input figure includes the cache, which Anthropic counts apart", async () => {
  const usage = { inputTokens: 10, outputTokens: 5, cacheReadTokens: 100, cacheWriteTokens: 20 };
  const result = await replay(continueCli(), run(...reply("Hello.", null, usage)));
  expect(result.usage).toEqual({ ...usage, inputTokens: 130 });
});

test("a release whose log the reporter cannot read gives no empty success", async () => {
  await expect(replay(continueCli(), [{ type: "end" }])).rejects.toMatchObject({ code: "Parse" });
});
