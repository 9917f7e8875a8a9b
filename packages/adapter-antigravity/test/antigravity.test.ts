import { fileURLToPath } from "node:url";
import { create } from "@anyagent/core";
import { expect, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { describeConformance, testBed } from "../../../test/real-cli.js";
import { testRecordings } from "../../../test/recordings.js";
import { standInWiring } from "../../../test/stand-in.mjs";
import { fakeCli } from "../../core/test/fake-cli.js";
import { antigravity } from "../src/index.js";

const bin = fileURLToPath(new URL("stand-in.mjs", import.meta.url));
const wiring = {
  ...standInWiring,
  adapter: antigravity,
  conformance: {
    model: { option: "swift" },
    effort: { option: "low", sent: /"effort":"low"/ },
    settingsFiles: [],
    usage: ["tokens"],
  },
};

describeConformance(wiring, bin);

const step = (step_update) => ({ event: "step_update", step_update });
const ending = (result) => ({ event: "result", result: { status: "SUCCESS", ...result } });
const usage = { input_tokens: 10, output_tokens: 3, thinking_tokens: 2, cache_read_tokens: 90 };
const sample = [
  { event: "init", conversation_id: "c", init: {} },
  step({
    step_index: 1,
    state: "ERROR",
    step_type: "tool",
    tool_name: "run_command",
    tool_info: { error: { message: "No." } },
  }),
  step({ step_index: 2, state: "DONE", step_type: "agent_response", text_delta: "Done.", usage }),
  ending({ denied_actions: [{ action: "command", display_name: "RunCommand" }] }),
];

describeRobustParser(antigravity(), sample);

test("usage counts the cache as input, and refusals are listed", async () => {
  expect(await replay(antigravity(), sample)).toMatchObject({
    usage: { inputTokens: 100, outputTokens: 3, reasoningTokens: 2, cacheReadTokens: 90 },
    denied: [{ name: "bash" }],
  });
});

test.each([[{ finished_reason: "print_timeout" }], [{ status: "CANCELED" }]])(
  "%j is no success",
  async (result) => {
    await expect(replay(antigravity(), [ending(result)])).rejects.toMatchObject({
      code: "Invocation",
    });
  },
);

test("a spent quota says when it resets", async () => {
  const before = Date.now();
  const error = await replay(antigravity(), [
    ending({ status: "ERROR", error: "429. Resets in 1h2m3s" }),
  ]).catch((e) => e);
  expect(error.retryAt - before).toBeGreaterThanOrEqual(3_723_000);
  expect(error.retryAt - Date.now()).toBeLessThanOrEqual(3_723_000);
});

test("signed out, it does not wait for a login", async () => {
  const waiting = create(antigravity(), {
    bin: fakeCli(`console.error("Authentication required. Open a URL."); hang()`),
  });
  await expect(waiting.run("hi")).rejects.toMatchObject({ reason: "auth" });
  const { agent } = await testBed(wiring, [], { bin, env: { SIGNED_OUT: "1" } });
  expect((await agent.authStatus()).state).toBe("unauthenticated");
});

testRecordings("antigravity", async ({ path, lines }) => {
  const { status, response, structured_output, json_schema: schema, usage } = lines.at(-1).result;
  const run = create(antigravity(), {
    bin: fakeCli(`await out(fs.readFileSync(${JSON.stringify(path)}))`),
  }).run("hi", { schema });
  if (status !== "SUCCESS") return expect(run).rejects.toMatchObject({ code: "Invocation" });
  const result = await run;
  expect(
    result.events.flatMap(({ type, text }) => (type === "text-delta" ? text : [])).join(""),
  ).toBe(response);
  expect(result.text !== "" && response.endsWith(result.text)).toBe(true);
  expect([result.json, result.usage.outputTokens]).toEqual([
    structured_output,
    usage.output_tokens,
  ]);
});
