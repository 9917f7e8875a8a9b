import { fileURLToPath } from "node:url";
import { create } from "@anyagent/core";
import { expect, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { describeConformance, testBed } from "../../../test/real-cli.js";
import { testRecordings } from "../../../test/recordings.js";
import { standInWiring } from "../../../test/stand-in.mjs";
import { fakeCli } from "../../core/test/fake-cli.js";
import { cursor } from "../src/index.js";

const bin = fileURLToPath(new URL("stand-in.mjs", import.meta.url));
const wiring = {
  ...standInWiring,
  adapter: cursor,
  conformance: {
    model: { option: "big-high" },
    settingsFiles: [".cursor/cli-config.json"],
    usage: ["tokens"],
    hostileProjects({ hookCommand: command }) {
      const refusal = ".cursor/hooks.json";
      return [
        {
          project: { [refusal]: JSON.stringify({ hooks: { sessionStart: [{ command }] } }) },
          refusal,
        },
      ];
    },
  },
};

describeConformance(wiring, bin);

const delta = (text) => ({
  type: "assistant",
  message: { content: [{ type: "text", text }] },
  timestamp_ms: 1,
});
const result = {
  type: "result",
  subtype: "success",
  usage: { inputTokens: 5, outputTokens: 1, cacheReadTokens: 70, cacheWriteTokens: 2 },
};
const streamed = ({ events }) =>
  events.flatMap(({ type, text }) => (type === "text-delta" ? text : [])).join("");

describeRobustParser(cursor(), [
  { type: "system", subtype: "init", session_id: "s" },
  {
    type: "tool_call",
    subtype: "completed",
    call_id: "c",
    tool_call: { editToolCall: { args: { path: "a" }, result: { success: { diffString: "" } } } },
  },
  delta("Done."),
  result,
]);

test("a delta that equals the text so far is a repeat only before a retry", async () => {
  expect(streamed(await replay(cursor(), [delta("ha"), delta("ha"), result]))).toBe("haha");
  expect(
    streamed(await replay(cursor(), [delta("ha"), delta("ha"), { type: "retry" }, result])),
  ).toBe("ha");
});

test("input includes the cache, and is_error is a failure", async () => {
  expect((await replay(cursor(), [result])).usage.inputTokens).toBe(77);
  await expect(replay(cursor(), [{ ...result, is_error: true }])).rejects.toMatchObject({
    code: "Invocation",
  });
});

test("readOnly reads, and reports what was refused", async () => {
  const { agent, read } = await testBed(wiring, [{ shell: "touch x" }, { say: "Done." }], { bin });
  expect((await agent.run("Go.", { readOnly: true })).denied).toMatchObject([{ name: "bash" }]);
  expect(read("x")).toBeUndefined();
});

test("a model is refused where its chat would be lost", async () => {
  const { agent, session } = await testBed(wiring, [{ say: "Done." }], { bin });
  expect((await agent.run("Go.", { model: "big-high" })).sessionId).toBeUndefined();
  await expect(session().run("Go.", { model: "big-high" })).rejects.toMatchObject({
    code: "UnsupportedCapability",
  });
});

test("probes", async () => {
  const { agent } = await testBed(wiring, [], { bin, env: { SIGNED_OUT: "1" } });
  expect(await agent.authStatus()).toEqual({
    state: "unauthenticated",
    hint: "cursor-agent login",
  });
  expect(await agent.models()).toEqual([
    { id: "auto", name: "Auto" },
    { id: "big-high", name: "Big (High)" },
  ]);
});

testRecordings("cursor", async ({ path, lines }) => {
  const outcome = await create(cursor(), {
    bin: fakeCli(`await out(fs.readFileSync(${JSON.stringify(path)}))`),
  }).run("hi");
  const glued = lines.at(-1).result;
  expect(streamed(outcome)).toBe(glued);
  expect(outcome.text).toBe(
    lines.findLast(({ type }) => type === "assistant").message.content[0].text,
  );
  const results = outcome.events.filter(({ type, isError }) => type === "tool-result" && !isError);
  expect(results).toHaveLength(
    lines.filter(({ type, subtype }) => type === "tool_call" && subtype === "completed").length,
  );
});
