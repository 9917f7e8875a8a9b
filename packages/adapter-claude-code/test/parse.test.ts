import { expect, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { claudeCode } from "../src/index.js";

// Synthetic lines, for what a scripted model cannot bring about.
const init = { type: "system", subtype: "init", session_id: "s1", model: "m", mcp_servers: [] };
const delta = (delta) => ({ type: "stream_event", event: { type: "content_block_delta", delta } });
const assistant = (block, more = {}) => ({
  type: "assistant",
  message: { content: [block] },
  ...more,
});
const model = {
  inputTokens: 50,
  outputTokens: 9,
  cacheReadInputTokens: 700,
  cacheCreationInputTokens: 20,
  costUSD: 0.25,
};
const result = {
  type: "result",
  subtype: "success",
  is_error: false,
  result: "Done.",
  total_cost_usd: 99,
  model_usage_since_last_result: { big: model, small: model },
};
const opening = ["0", "1"].map((request_id) => ({
  type: "control_response",
  response: { subtype: "success", request_id },
}));
const sample = [
  ...opening,
  init,
  delta({ type: "thinking_delta", thinking: "Hm" }),
  assistant({ type: "tool_use", id: "t1", name: "Write", input: { file_path: "/p/a" } }),
  {
    type: "user",
    message: {
      content: [
        { type: "tool_result", tool_use_id: "t1", content: [{ type: "text", text: "ok" }] },
      ],
    },
  },
  assistant({ type: "text", text: "From a subagent." }, { parent_tool_use_id: "t0" }),
  delta({ type: "text_delta", text: "Done." }),
  assistant({ type: "text", text: "Done." }),
  result,
];

describeRobustParser(claudeCode(), sample);

test("usage counts the cache as input, over all models, and text comes once", async () => {
  const { usage, events } = await replay(claudeCode(), sample);
  expect(usage).toEqual({
    inputTokens: 1540,
    outputTokens: 18,
    cacheReadTokens: 1400,
    cacheWriteTokens: 40,
    costUsd: 0.5,
  });
  expect(events.filter(({ type }) => type.endsWith("-delta")).map(({ text }) => text)).toEqual([
    "Hm",
    "Done.",
  ]);
});

test("a session's total is never given as the run's cost", async () => {
  const usage = { input_tokens: 1, output_tokens: 2 };
  const older = { ...result, usage, model_usage_since_last_result: undefined };
  expect((await replay(claudeCode(), [...opening, init, older])).usage).toEqual({
    inputTokens: 1,
    outputTokens: 2,
  });
});

test("an older release's totals are a new session's usage, and not a resumed one's", async () => {
  const older = { ...result, model_usage_since_last_result: undefined, modelUsage: { big: model } };
  const costOf = async (options) =>
    (await replay(claudeCode(), [...opening, init, older], options)).usage?.costUsd;
  expect([await costOf({}), await costOf({ resume: init.session_id })]).toEqual([0.25, undefined]);
});

test("a spent subscription says when it resets", async () => {
  const lines = [
    init,
    { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: 1_800_000_000 } },
    assistant({ type: "text", text: "Limit reached" }, { error: "rate_limit" }),
    { ...result, is_error: true, result: "Limit reached" },
  ];
  await expect(replay(claudeCode(), [...opening, ...lines])).rejects.toMatchObject({
    reason: "rate-limit",
    retryAt: new Date(1_800_000_000_000),
    partial: { text: "" },
  });
});

test("a turn cut by someone else's SIGINT is no success", async () => {
  const lines = [init, { ...result, terminal_reason: "aborted_tools" }];
  await expect(replay(claudeCode(), [...opening, ...lines])).rejects.toMatchObject({
    code: "Invocation",
  });
});

test.each([
  { api_error: "cloud_credential_error" },
  { startup_failure_reason: "org_signin_ended" },
  { startup_failure_reason: "gateway_signin_required" },
])("%j is reason auth", async (fields) => {
  const lines = [{ ...result, is_error: true, ...fields }];
  await expect(replay(claudeCode(), [...opening, ...lines])).rejects.toMatchObject({
    reason: "auth",
  });
});

test("a retry that does not stream replaces the stream that broke off", async () => {
  const whole = (text) => ({
    type: "assistant",
    message: { id: "m2", stop_reason: "end_turn", content: [{ type: "text", text }] },
  });
  const { text, events } = await replay(claudeCode(), [
    ...opening,
    init,
    { type: "stream_event", event: { type: "message_start", message: { id: "m1" } } },
    delta({ type: "text_delta", text: "Dead" }),
    whole("Do"),
    whole("ne."),
    result,
  ]);
  expect(text).toBe("Done.");
  expect(events).toContainEqual({ type: "text-discard", text: "Dead" });
});

test.each([
  ["billing", { api_error: "account_on_hold" }],
  ["auth", { api_error: "verification_required" }],
  ["auth", { startup_failure_reason: "gateway_access_denied" }],
  ["outdated", { startup_failure_reason: "cli_version_too_old" }],
])("reason %s comes from %j, with advice other than a new sign-in", async (reason, code) => {
  const failed = { ...result, is_error: true, result: "No.", ...code };
  const error = await replay(claudeCode(), [...opening, init, failed]).catch((thrown) => thrown);
  expect(error.reason).toBe(reason);
  expect(error.advice).not.toContain("auth login");
});
