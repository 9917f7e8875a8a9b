import { expect, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { testBed } from "../../../test/real-cli.js";
import { pi } from "../src/index.js";
import { wiring } from "../src/testing.js";

// All lines here are synthetic.
const state = {
  type: "response",
  id: "0",
  command: "get_state",
  success: true,
  data: { sessionId: "s1", model: { provider: "p", id: "m", input: ["text"] } },
};
const usage = { input: 10, output: 5, cacheRead: 80, cacheWrite: 10, totalTokens: 105 };
const reply = (fields: object) => ({
  type: "message_end",
  message: { role: "assistant", content: [{ type: "text", text: "Hi." }], usage, ...fields },
});
const settled = { type: "agent_settled", aborted: false };
const sample = [
  state,
  { type: "tool_execution_start", toolCallId: "c1", toolName: "find", args: { pattern: "*" } },
  { type: "tool_execution_end", toolCallId: "c1", toolName: "find", result: {}, isError: false },
  { type: "extension_ui_request", id: "u1", method: "confirm", title: "Sure?" },
  { type: "compaction_end", result: { usage } },
  { type: "message_update", assistantMessageEvent: { type: "text_delta", delta: "Hi." } },
  reply({ stopReason: "stop", usage: { ...usage, cost: { total: 0 } } }),
  settled,
];

describeRobustParser(pi(), sample);

test("usage counts cache and compaction, and a model without prices has no cost", async () => {
  expect((await replay(pi(), sample)).usage).toEqual({
    inputTokens: 200,
    outputTokens: 10,
    cacheReadTokens: 160,
    cacheWriteTokens: 20,
  });
});

test.each([
  ['429 {"type":"error"}', "rate-limit"],
  ["Provider API error (401): bad key", "auth"],
  ["400: line 429 is too long", undefined],
])("the error %s has reason %s", async (errorMessage, reason) => {
  const lines = [state, reply({ stopReason: "error", errorMessage }), settled];
  const error = await replay(pi(), lines).catch((thrown) => thrown);
  expect([error.code, error.reason]).toEqual(["Invocation", reason]);
});

test.each([
  [".pi/commands", { ".pi/commands/a.md": "" }, { readOnly: true }],
  ["sessionDir", { ".pi/settings.json": '\uFEFF{"sessionDir":"."}' }, { readOnly: true }],
  [
    "mcp.json",
    { ".pi/mcp.json": '{"mcpServers":{"a_b":{}}}' },
    { mcp: { "a-b": { command: "x" } } },
  ],
])("a run that %s would spoil is refused before any spawn", async (cause, files, options) => {
  const { agent, add } = await testBed(wiring, [], { bin: "no-such-program" });
  add(files);
  await expect(agent.run("hello", options)).rejects.toMatchObject({
    code: "UnsupportedCapability",
    message: expect.stringContaining(cause),
  });
});
