import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { testBed } from "../../../test/real-cli.js";
import { hostFor } from "../../core/src/engine/connection/host.js";
import { CliContext } from "../../core/src/engine/process/cli-context.js";
import { qwenCode } from "../src/index.js";
import { instructionFiles } from "../src/prompt.js";
import { wiring } from "../src/testing.js";

// All lines here are synthetic.
const opening = [
  { type: "control_response", response: { subtype: "success", request_id: "0" } },
  { type: "system", subtype: "init", session_id: "s1", tools: ["read_file", "new_tool"] },
];
const say = (text: string) => ({
  type: "stream_event",
  event: { delta: { type: "text_delta", text } },
});
const usage = { input_tokens: 100, output_tokens: 5, cache_read_input_tokens: 80 };
const call = { type: "tool_use", id: "c1", name: "read_file", input: { file_path: "a" } };
const answer = "[API Error: 401] is what the log says.";
const sample = [
  ...opening,
  { type: "assistant", message: { content: [call], usage } },
  { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "c1" }] } },
  say(answer),
  { type: "assistant", message: { content: [], usage } },
  { type: "result", is_error: false, result: answer, usage: { ...usage, input_tokens: 9000 } },
];

describeRobustParser(qwenCode(), sample);

test("a resumed turn's usage is the sum of its replies, not the session's total", async () => {
  const result = await replay(qwenCode(), sample, { resume: "s1" });
  expect(result.usage).toEqual({ inputTokens: 200, outputTokens: 10, cacheReadTokens: 160 });
});

test("an answer that looks like the CLI's own error is streamed once", async () => {
  const { events } = await replay(qwenCode(), sample);
  expect(events.filter(({ type }) => type === "text-delta")).toEqual([
    { type: "text-delta", text: answer },
  ]);
});

test("readOnly stops at a tool that it does not know", async () => {
  await expect(replay(qwenCode(), sample, { readOnly: true })).rejects.toMatchObject({
    code: "UnsupportedCapability",
    option: "readOnly",
    message: expect.stringContaining("--exclude-tools new_tool"),
  });
});

test("instructions that link out of the project are not sent", async () => {
  const { cwd, add, folder } = await testBed(wiring, [], { bin: "no-such-program" });
  const secret = join(folder("outside"), "secret");
  writeFileSync(secret, "the private flamingo");
  symlinkSync(secret, join(cwd, "QWEN.md"));
  add({ "AGENTS.md": "Mention the osprey." });
  const text = instructionFiles(hostFor(new CliContext(qwenCode(), { cwd })));
  expect(text).toContain("osprey");
  expect(text).not.toContain("flamingo");
});
