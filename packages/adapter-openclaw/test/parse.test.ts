import { expect, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { testBed } from "../../../test/real-cli.js";
import { openclaw } from "../src/index.js";
import { wiring } from "../src/testing.js";

// All documents here are synthetic.
const answer = {
  ok: true,
  final: "Hi.",
  sessionId: "s1",
  provider: "p",
  model: "m",
  usage: { input: 10, output: 5, cacheRead: 80, cacheWrite: 10 },
  costUsd: 0,
};

describeRobustParser(openclaw(), [{ level: "info" }, answer]);

test("cache tokens are part of the input, and a model without prices has no cost", async () => {
  const { usage, model } = await replay(openclaw(), [answer]);
  expect(model).toBe("p/m");
  expect(usage).toEqual({
    inputTokens: 100,
    outputTokens: 5,
    cacheReadTokens: 80,
    cacheWriteTokens: 10,
  });
});

test.each([
  ["No route-compatible authentication source is configured for p.", "auth"],
  ["p/m request failed (HTTP 429).", "rate-limit"],
  ["Unknown model: p/x", "model-not-found"],
  ["Unknown option --401", undefined],
])("the error %s has reason %s", async (message, reason) => {
  const error = await replay(openclaw(), [{ ok: false, error: { message } }]).catch((e) => e);
  expect([error.code, error.reason]).toEqual(["Invocation", reason]);
});

test("readOnly is refused where another CLI would run the turn", async () => {
  const { agent } = await testBed(wiring, [], { bin: "no-such-program" });
  await expect(agent.run("hi", { readOnly: true, model: "claude-cli/m" })).rejects.toMatchObject({
    code: "UnsupportedCapability",
    message: expect.stringContaining("claude-cli"),
  });
});
