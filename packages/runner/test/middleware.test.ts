import { cache, InMemorySession, logging, Runner, retry } from "@anyagent/runner";
import { mockAgent } from "@anyagent/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { assistant, charging, till } from "./fixtures.js";

const afresh = (agent, message = "Hello") =>
  new Runner().stream(agent, { message, session: new InMemorySession() });
const counting = () => {
  let answers = 0;
  return mockAgent(() => [{ say: String(++answers) }]);
};

test("middleware wraps in order, and can change the call and the reply", async () => {
  const marking = (mark) => async (call, next) => {
    const reply = await next({ ...call, instructions: call.instructions + mark });
    return { ...reply, content: reply.content + mark };
  };
  const provider = counting();
  const { content } = await afresh(
    assistant({ provider, middleware: [marking("a"), marking("b")] }),
  );
  expect([provider.calls[0].systemPrompt, content]).toEqual(["Be brief.ab", "1ba"]);
  await expect(afresh(assistant({ provider, middleware: [() => {}] }))).rejects.toThrow(
    "must return",
  );
});

test("retry waits for retryAt, and gives up on one that is too far off", async () => {
  const provider = mockAgent([{ fail: 429, retryAfterSeconds: 0.2, times: 1 }, { say: "Hi." }]);
  const agent = assistant({ provider, middleware: [retry({ delayMs: 0 })] });
  let retryAt = new Date(Number.NaN);
  for await (const event of afresh(agent))
    if (event.type === "model-error") ({ retryAt } = event.error);
  expect(Date.now() + 5).toBeGreaterThan(retryAt.getTime());
  provider.script([{ fail: 429, retryAfterSeconds: 3600 }]);
  await expect(afresh(agent)).rejects.toMatchObject({ reason: "rate-limit" });
  expect(provider.calls).toHaveLength(3);
});

test.each([
  ["a server fault", [{ fail: 500 }], {}, 3],
  ["a bad key", [{ fail: 401 }], {}, 1],
  ["a fault after the Agent's tool", [charging(5), { fail: 500 }], {}, 1],
  ["a fault after the coding agent's own tool", [{ shell: "deploy" }, { fail: 500 }], {}, 1],
  ["a fault on an agent that hides its tool calls", [{ fail: 500 }], { streaming: false }, 1],
])("retry, given %s", async (_name, steps, capabilities, tries) => {
  const provider = mockAgent(() => steps, { capabilities });
  const config = { tools: till().tools, codingAgent: { onlyMcpTools: false } };
  const turn = afresh(assistant({ provider, middleware: [retry({ delayMs: 0 })], ...config }));
  await expect(turn).rejects.toMatchObject({ code: "Invocation" });
  expect(provider.calls).toHaveLength(tries);
});

test("cache answers the same Agent's same conversation, streamed and at no cost", async () => {
  const config = { provider: counting(), middleware: [cache()] };
  const agent = assistant(config);
  await afresh(agent);
  const hit = afresh(agent);
  const pieces = [];
  for await (const event of hit) if (event.type === "text-delta") pieces.push(event.text);
  expect([pieces, (await hit).usage]).toEqual([["1"], {}]);
  expect((await afresh(agent, "Other")).content).toBe("2");
  expect((await afresh(assistant(config))).content).toBe("3");
});

test("cache forgets the oldest answer, and one that has expired", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const agent = assistant({
    provider: counting(),
    middleware: [cache({ maxEntries: 1, ttlMs: 10 })],
  });
  const answers = [];
  for (const message of ["a", "b", "a", "a"]) answers.push((await afresh(agent, message)).content);
  vi.setSystemTime(Date.now() + 10);
  expect([...answers, (await afresh(agent, "a")).content]).toEqual(["1", "2", "3", "3", "4"]);
});

test("cache keeps no answer that came with a side effect, or that missed the schema", async () => {
  const { charges, tools } = till();
  const provider = mockAgent([
    charging(5),
    { say: "Paid." },
    { say: "No." },
    { say: "?", times: 2 },
    { json: {} },
  ]);
  const paying = assistant({ provider, tools, middleware: [cache()] });
  await afresh(paying);
  expect([(await afresh(paying)).content, charges]).toEqual(["No.", [5]]);
  const typed = assistant({ provider, output: { type: "object" }, middleware: [cache()] });
  await expect(afresh(typed)).rejects.toMatchObject({ code: "Parse" });
  expect((await afresh(typed)).output).toEqual({});
});

test("logging leaves out what was said, and when asked for it hides the secrets", async () => {
  const entries = [];
  const log = (entry) => entries.push(entry);
  const say =
    'Use {"note": "kept", "apiKey": "hush 1"}, PASSWORD=hush2 or https://me:hush3@example.com';
  const agent = assistant({
    provider: mockAgent([{ say }, { fail: 401, message: "Bearer hush-4444 is wrong" }]),
    codingAgent: { env: { MY_TOKEN: "hush-55555" } },
    middleware: [logging({ log }), logging({ log, content: true })],
  });
  await afresh(agent, "Mine is hush-55555");
  await expect(afresh(agent)).rejects.toMatchObject({ reason: "auth" });
  const [full, plain, failed] = entries;
  expect(full).toMatchObject({
    sent: "Mine is [redacted]",
    received: expect.stringContaining("kept"),
  });
  expect(plain).toMatchObject({ agent: "Assistant", usage: { inputTokens: 100 } });
  expect(JSON.stringify(plain)).not.toMatch(/kept|Mine/);
  expect(failed.error.reason).toBe("auth");
  expect(JSON.stringify(entries)).not.toContain("hush");
});
