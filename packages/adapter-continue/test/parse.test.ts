import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { create } from "@anyagent/core";
import { expect, onTestFinished, test } from "vitest";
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

test.each([
  ["exclude:\n  - Write\n", ["Edit", "MultiEdit"]],
  ["allow:\n  - Write # and not Edit\n", ["Write", "Edit", "MultiEdit"]],
  ['ask: ["Read(a\n  #b)", Edit]\n', ["Write", "MultiEdit"]],
])("under the rules %j, agent.raw allows %j", (rules, tools) => {
  const folder = mkdtempSync(join(tmpdir(), "continue-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "permissions.yaml"), rules);
  const options = {
    bin: process.execPath,
    env: { CONTINUE_GLOBAL_DIR: folder },
    inheritEnv: false,
  };
  const { args } = create(continueCli(), options).raw.buildInvocation("hi");
  expect(args.filter((_, index) => args[index - 1] === "--allow")).toEqual(tools);
});
