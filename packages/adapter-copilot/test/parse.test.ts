import { create } from "@anyagent/core";
import { expect, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { copilot } from "../src/index.js";
import { customProvider } from "../src/settings.js";

// Every message here is synthetic.
const event = (type, data) => ({ method: "session.event", params: { event: { type, data } } });
const turn = (...events) => [
  { id: 0, result: {} },
  { id: 1, result: {} },
  { id: 2, result: {} },
  ...events,
  event("session.idle", {}),
];
const usage = { inputTokens: 100, outputTokens: 10, cacheReadTokens: 80, reasoningTokens: 4 };
const sample = turn(
  event("tool.execution_start", { toolCallId: "c", toolName: "bash", arguments: { command: "x" } }),
  event("permission.requested", {
    requestId: "r",
    permissionRequest: { kind: "shell", toolCallId: "c" },
  }),
  event("tool.execution_complete", {
    toolCallId: "c",
    success: true,
    shellExecution: { exitCode: 2 },
  }),
  event("assistant.usage", { ...usage, model: "m", cost: 1 }),
  event("assistant.message_delta", { deltaContent: "Done." }),
  event("assistant.usage", { ...usage, model: "m", cost: 1 }),
);

test("usage adds up with its cache tokens, and a multiplier is not a cost", async () => {
  const result = await replay(copilot(), sample);
  expect(result.model).toBe("m");
  expect(result.usage).toEqual({
    inputTokens: 200,
    outputTokens: 20,
    cacheReadTokens: 160,
    reasoningTokens: 8,
  });
});

test("a command that exits non-zero is an error", async () => {
  const { events } = await replay(copilot(), sample);
  expect(events.find(({ type }) => type === "tool-result").isError).toBe(true);
});

test.each([
  ["auth", { errorType: "query", message: "No GitHub OAuth token or Copilot HMAC key provided" }],
  ["billing", { errorType: "quota", message: "No credits are left.", statusCode: 402 }],
  ["rate-limit", { errorType: "quota", errorCode: "session_quota_exceeded", message: "No." }],
  ["billing", { errorType: "quota", errorCode: "billing_not_configured", message: "No." }],
  ["model-not-found", { errorType: "query", message: "Not found on provider.", statusCode: 404 }],
])("a session error can be reason %s", async (reason, data) => {
  const run = replay(copilot(), turn(event("session.error", data)));
  await expect(run).rejects.toMatchObject({ reason });
});

test("an error that answers no request ends the turn in Copilot's words", async () => {
  const run = replay(copilot(), turn({ id: null, error: { message: "Parse error" } }));
  await expect(run).rejects.toThrow("GitHub Copilot CLI: Parse error");
});

test("a flag that the server would ignore is refused", async () => {
  const run = create(copilot(), { bin: "missing" }).run("hi", { extraArgs: ["--deny-tool=shell"] });
  await expect(run).rejects.toMatchObject({
    code: "UnsupportedCapability",
    message: expect.stringContaining("ignores --deny-tool"),
  });
});

test("a custom provider's headers are split on real and written newlines", () => {
  const provider = customProvider({
    COPILOT_PROVIDER_BASE_URL: "http://127.0.0.1",
    COPILOT_PROVIDER_HEADERS: "A: b:c\r\nD: e\\nF:g\n",
  });
  expect(provider.headers).toEqual({ A: "b:c", D: "e", F: "g" });
  expect(customProvider({ COPILOT_PROVIDER_BASE_URL: "" })).toBeUndefined();
});

describeRobustParser(copilot(), sample);

test.each([
  ["disableBypassPermissionsMode", { bypassPermissionsDisabled: true }, {}],
  [
    "allowManagedHooksOnly",
    { settings: { allowManagedHooksOnly: true } },
    { onPermission: () => "allow" },
  ],
])("a policy with %s is refused where it breaks the promise", async (name, result, options) => {
  const messages = sample.with(1, { id: 1, result });
  const error = await replay(copilot(), messages, options).catch((thrown) => thrown);
  expect(error.message).toContain(name);
  expect(error.option).toBe(Object.keys(options)[0]);
  expect((await replay(copilot(), messages, { readOnly: true })).text).toBe("Done.");
});
