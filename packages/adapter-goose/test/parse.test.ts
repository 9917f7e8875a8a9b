import { expect, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { goose } from "../src/index.js";

// Every message here is synthetic.
const answer = (id, result) => ({ jsonrpc: "2.0", id, result });
const notify = (method, update) => ({ jsonrpc: "2.0", method, params: { sessionId: "s", update } });
const own = (update) => notify("_goose/unstable/session/update", update);
const totals = (accumulatedInputTokens, accumulatedOutputTokens) =>
  own({ sessionUpdate: "usage_update", accumulatedInputTokens, accumulatedOutputTokens });
const reply = (usage) => own({ sessionUpdate: "message_usage", usage });
const say = (text, messageId = "chat-1") =>
  notify("session/update", {
    sessionUpdate: "agent_message_chunk",
    messageId,
    content: { type: "text", text },
  });
const opening = (provider = "openai") => [
  answer(0, { protocolVersion: 1 }),
  answer(1, { extensions: [] }),
  answer(2, {
    sessionId: "s",
    configOptions: Object.entries({ provider, mode: "approve" }).map(([id, currentValue]) => ({
      id,
      currentValue,
    })),
  }),
];
const turn = (...messages) => [...opening(), ...messages, answer(3, { stopReason: "end_turn" })];
const cached = reply({ inputTokens: 100, cacheReadTokens: 80 });

test.each([
  [
    "has the cache figures",
    [totals(500, 50), cached, totals(600, 60)],
    { inputTokens: 100, outputTokens: 10, cacheReadTokens: 80 },
  ],
  [
    "lacks them after a subagent",
    [totals(0, 0), cached, totals(300, 30)],
    { inputTokens: 300, outputTokens: 30 },
  ],
  ["is absent when its start was missed", [totals(600, 60), cached], undefined],
])("usage %s", async (_name, messages, usage) => {
  expect((await replay(goose(), turn(say("Done."), ...messages))).usage).toEqual(usage);
});

test.each([
  ["Ran into this error trying to compact: too long", undefined],
  ["The model returned an empty response. Please resend your message to continue.", "no-answer"],
  ["I've reached the maximum number of actions I can do without user input. Go on?", "limit"],
])("%s is a failure", async (text, reason) => {
  const error = await replay(
    goose(),
    turn(say(text, "msg_00000000-0000-4000-8000-000000000000")),
  ).catch((e) => e);
  expect([error.code, error.reason, error.partial.text]).toEqual(["Invocation", reason, ""]);
});

test.each([
  ["readOnly", true],
  ["trustProject", false],
])("%s is refused when the provider is another agent", async (option, value) => {
  await expect(replay(goose(), opening("claude-acp"), { [option]: value })).rejects.toMatchObject({
    message: expect.stringContaining("another agent"),
    option,
  });
});

describeRobustParser(
  goose(),
  turn(
    totals(0, 0),
    notify("session/update", {
      sessionUpdate: "tool_call",
      toolCallId: "c",
      status: "completed",
      rawInput: { command: "ls" },
      _meta: { goose: { toolCall: { toolName: "shell" } } },
    }),
    say("Done."),
    cached,
    totals(100, 10),
  ),
);
