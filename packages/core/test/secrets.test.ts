import { inspect } from "node:util";
import { fallback, limits, redactedEvents, toResponse } from "@anyagent/core";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { errorOf, fakeAgent, inProcess } from "./fake-cli.js";

const key = "k7Qw9Zx2Lm4Np6Rs8Tv0Yb1Cd3Fg5Hj7Kl9Mn2Pq4St6Vw8Xz0";
const env = { PROVIDER_API_KEY: key };
const say = (text) => ({ type: "text-delta", text });

/** No stretch of the key that is long enough to matter. */
function expectNoKey(text) {
  const stretches = Array.from({ length: key.length - 7 }, (_, at) => key.slice(at, at + 8));
  expect(stretches.filter((stretch) => text.includes(stretch))).toEqual([]);
}

describe("an error", () => {
  test.each([
    ["an excerpt", `console.error("bad ${key}" + "-".repeat(255)); process.exit(1)`],
    [
      "the end of stderr",
      `console.error("${key}" + "-".repeat(${limits.stderrTail - 30})); process.exit(1)`,
    ],
    ["a long message", `emit({ type: "failed", message: "-".repeat(3970) + "${key}" })`],
    ["a line that is not JSON", `console.log("${key}" + "-".repeat(270)); process.exit(1)`],
  ])("holds no part of a key that %s is cut in", async (_name, body) => {
    const error = await errorOf(fakeAgent(body).agent.run("hi", { env }));
    expectNoKey(inspect(error, { maxStringLength: null }));
  });

  test("prints no key from its raw, partial, stack or cause, and raw stays readable", async () => {
    const raw = { quoted: key };
    const failed = { type: "failed", message: `Bad key ${key}`, raw };
    const error = await errorOf(inProcess([[say(key), failed]]).agent.run("hi", { env }));
    expectNoKey(inspect(error) + JSON.stringify(error) + error.stack);
    expect([error.raw, error.partial.text]).toEqual([raw, "[redacted]"]);

    const cause = new Error(`Rejected ${key}`);
    const thrown = await errorOf(inProcess([() => Promise.reject(cause)]).agent.run("hi", { env }));
    expectNoKey(inspect(thrown));
    expect(thrown.cause).toBe(cause);
  });

  test("hides a provider's key that only the CLI's settings hold", async () => {
    const failed = { type: "failed", message: `Incorrect API key: sk-proj-${key}` };
    expectNoKey((await errorOf(inProcess([[failed]]).agent.run("hi"))).message);
  });
});

describe("events that leave the program", () => {
  test("hold no key, wherever the deltas split it, and lose nothing else", async () => {
    const text = `It is ${key}, k7Q or ${key}`;
    const cuts = fc.uniqueArray(fc.nat(text.length), { maxLength: 12 });
    const property = fc.asyncProperty(cuts, async (offsets) => {
      const bounds = [0, ...offsets.sort((a, b) => a - b), text.length];
      const deltas = bounds.slice(1).map((end, n) => say(text.slice(bounds[n], end)));
      const turn = [...deltas, { type: "message-discard" }, ...deltas, { type: "done" }];
      let shown = "";
      for await (const event of redactedEvents(inProcess([turn]).agent.run("hi", { env }))) {
        expectNoKey(JSON.stringify(event));
        if (event.type === "text-delta") shown += event.text;
        if (event.type === "text-discard") shown = shown.slice(0, -event.text.length);
      }
      expect(shown).toBe("It is [redacted], k7Q or [redacted]");
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("hide the key of an agent inside a fallback, in calls and results too", async () => {
    const { agent } = fakeAgent(
      `await emit({ type: "tool-call", callId: "c", name: "bash", nativeName: "sh", input: { command: "${key}" } });
       await emit({ type: "tool-result", callId: "c", output: "${key}", isError: false });
       await say("${key}"); await done();`,
      undefined,
      { env },
    );
    const run = fallback([agent]).run("hi");
    const sent = await toResponse(run).text();
    expectNoKey(sent);
    expect(sent.match(/\[redacted\]/g)).toHaveLength(4);
    expect((await run).text).toBe(key);
  });

  test("keep a server's plain settings, which are no secrets", async () => {
    const mcp = { db: { command: "db", env: { MODE: "production", DSN: "q1w2e3r4t5" } } };
    const turn = [{ type: "done", text: "production q1w2e3r4t5" }];
    const { agent } = inProcess([turn], { capabilities: { mcp: "native" } });
    expect(await toResponse(agent.run("hi", { mcp })).text()).toContain('"production [redacted]"');
  });
});
