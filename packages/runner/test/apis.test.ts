import { inspect } from "node:util";
import { createOpenAI } from "@ai-sdk/openai";
import { cache, InMemorySession, Runner, registerProvider, retry } from "@anyagent/runner";
import { mockAgent, scriptedModel } from "@anyagent/testing";
import { convertArrayToReadableStream, MockLanguageModelV3 } from "ai/test";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { assistant, charging, roles, till } from "./fixtures.js";

const runner = new Runner();
const hello = { message: "Hello" };

/** A scripted model that all three APIs' variables lead to. */
async function serve(steps) {
  const model = await scriptedModel({ setup: () => ({ env: {} }), tools: {} }, steps);
  for (const [api, path] of Object.entries({ OPENAI: "/v1", OPENROUTER: "/v1/", ANTHROPIC: "" })) {
    vi.stubEnv(`${api}_BASE_URL`, model.url + path);
    vi.stubEnv(`${api}_API_KEY`, `dummy-key-${api.toLowerCase()}`);
  }
  onTestFinished(() => vi.unstubAllEnvs() && model.close());
  return model;
}

describe.each(["openai", "openrouter", "anthropic"])("%s", (provider) => {
  const agentWith = (config = {}) => assistant({ provider, model: "some-model", ...config });

  test("sends the key, the instructions and the whole history", async () => {
    const { requests } = await serve([{ say: "Noted: ibis." }, { say: "Second." }]);
    const agent = agentWith();
    await runner.run(agent, { message: "Remember the egret." });
    const result = await runner.run(agent, { message: "Go on." });
    expect(result).toMatchObject({
      content: "Second.",
      usage: { inputTokens: 100, outputTokens: 10 },
    });
    expect(roles(result.messages)).toBe("user,assistant,user,assistant");
    expect(requests[1].model).toBe("some-model");
    expect(requests[1].text).toMatch(/Be brief.*Remember the egret.*Noted: ibis.*Go on/s);
    expect(JSON.stringify(requests[1].headers)).toContain(`dummy-key-${provider}`);
  });

  test.each([
    ["billing", { fail: "billing" }, 1],
    ["context-full", { fail: "context-full" }, 1],
    ["blocked", { fail: 403, message: "Your input was flagged for violence." }, 1],
    ["blocked", { say: "The recipe is", stop: "filter" }, 1],
    ["limit", { say: "On and on", stop: "length" }, 1],
    ["no-answer", { think: "Hm.", times: 2 }, 2],
    ["unavailable", { fail: "unavailable" }, 2],
  ])("names %s for %j, and retries only what can pass", async (reason, step, tries) => {
    const { requests } = await serve([step]);
    const agent = agentWith({ middleware: [retry({ attempts: 2, delayMs: 1 })] });
    await expect(runner.run(agent, hello)).rejects.toMatchObject({ code: "Invocation", reason });
    expect(requests).toHaveLength(tries);
  });

  test("withdraws a reply that broke off, when it asks again", async () => {
    await serve([{ say: "A dead fragment", stop: "drop" }, { say: "Whole." }]);
    const seen = [];
    const agent = agentWith({ middleware: [retry({ delayMs: 1 })] });
    for await (const { type, text } of runner.stream(agent, hello)) {
      if (type.startsWith("text-")) seen.push(`${type} ${text}`);
    }
    expect(seen).toEqual([
      "text-delta A dead fragment",
      "text-discard A dead fragment",
      "text-delta Whole.",
    ]);
  });

  test("runs the tool loop, and tells the model of its bad calls", async () => {
    const { charges, tools } = till();
    const { requests } = await serve([
      charging("five"),
      { tool: { name: "charge", input: '{"cents":' } },
      { tool: { name: "absent" } },
      { ...charging(5), say: "Charging." },
      { say: "Paid, with thanks for your custom.", times: 2 },
    ]);
    const agent = agentWith({ tools });
    const turn = runner.stream(agent, hello);
    const pieces = [];
    for await (const event of turn) if (event.type === "text-delta") pieces.push(event.text);
    const { content, toolResults, usage } = await turn;
    expect(content).toBe("Paid, with thanks for your custom.");
    expect(pieces.join("")).toBe(`Charging.${content}`);
    expect(pieces.length).toBeGreaterThan(2);
    expect(charges).toEqual([5]);
    expect(toolResults.map(({ isError }) => isError)).toEqual([true, true, true, false]);
    expect(usage.inputTokens).toBe(500);
    await runner.run(agent, hello);
    for (const { text } of requests.slice(-2))
      expect(text).toMatch(/Invalid input.*no tool "absent".*receipt-1/s);
  });

  test.each([
    [401, "auth"],
    [404, "model-not-found"],
    [429, "rate-limit"],
    [500, "unavailable"],
  ])("status %i is reason %s, shows no key and leaves the history", async (fail, reason) => {
    const apiKey = "key-from-the-options";
    const { requests } = await serve([{ fail, message: `No: ${apiKey}`, retryAfterSeconds: 30 }]);
    const agent = agentWith({ apiKey });
    const error = await runner.run(agent, hello).catch((thrown) => thrown);
    expect([error.code, error.reason]).toEqual(["Invocation", reason]);
    if (fail === 429) expect(error.retryAt.getTime()).toBeGreaterThan(Date.now() + 5000);
    expect(requests).toHaveLength(1);
    expect(JSON.stringify(requests[0].headers)).toContain(apiKey);
    expect(inspect([error, agent], { depth: 9 })).not.toContain(apiKey);
    expect(agent.session.getMessages()).toEqual([]);
  });

  test("a missing key is reason auth, before any request", async () => {
    const { requests } = await serve([]);
    vi.stubEnv(`${provider.toUpperCase()}_API_KEY`, "");
    await expect(runner.run(agentWith(), hello)).rejects.toMatchObject({ reason: "auth" });
    expect(requests).toEqual([]);
  });

  test("abort ends a request that hangs", async () => {
    const { requests } = await serve([{ hang: true }]);
    const controller = new AbortController();
    const turn = runner.stream(agentWith(), { ...hello, signal: controller.signal });
    await expect.poll(() => requests, { timeout: 20_000 }).toHaveLength(1);
    controller.abort("enough");
    await expect(turn).rejects.toMatchObject({ code: "Aborted", cause: "enough" });
  });
});

const openai = (config) => assistant({ provider: "openai", model: "some-model", ...config });

test("output is validated, and a miss is asked again with no tools", async () => {
  const { tools } = till();
  const { requests, script } = await serve([
    charging(5),
    { say: "Five." },
    { say: 'It is {"paid": 5}' },
  ]);
  const agent = openai({ tools, output: z.object({ paid: z.number().transform(String) }) });
  const result = await runner.run(agent, hello);
  expect(result.output).toEqual({ paid: "5" });
  expect(requests[0].text).toContain('"paid"');
  expect(requests.map(({ tools }) => tools.length)).toEqual([1, 1, 0]);
  expect(roles(result.messages)).toBe("user,assistant,tool,assistant");
  script([{ json: { paid: "x" }, times: 2 }]);
  await expect(runner.run(agent, hello)).rejects.toMatchObject({
    code: "Parse",
    raw: '{"paid":"x"}',
  });
  expect(agent.session.getMessages()).toEqual(result.messages);
});

test("maxToolIterations stops a loop before the round that is too many", async () => {
  const { charges, tools } = till();
  await serve([{ ...charging(1), times: 9 }]);
  const turn = runner.run(openai({ tools, maxToolIterations: 2 }), hello);
  await expect(turn).rejects.toMatchObject({
    reason: "limit",
    partial: { usage: { inputTokens: 300 } },
  });
  expect(charges).toEqual([1, 1]);
});

test("retry repeats only the request that failed, and not a bad one", async () => {
  const { charges, tools } = till();
  const { requests, script } = await serve([
    charging(5),
    { fail: 503, times: 2 },
    { say: "Paid." },
  ]);
  const agent = openai({ tools, middleware: [retry({ delayMs: 0 })] });
  expect((await runner.run(agent, hello)).content).toBe("Paid.");
  expect(charges).toEqual([5]);
  script([{ fail: 400 }]);
  await expect(runner.run(agent, hello)).rejects.toThrow("(400)");
  expect(requests).toHaveLength(5);
});

test("cache never replays a request for a tool", async () => {
  const { charges, tools } = till();
  await serve([charging(5), { say: "Paid." }, { say: "Already paid." }]);
  const agent = openai({ tools, middleware: [cache()] });
  await runner.run(agent, hello);
  const again = await runner.run(agent, { ...hello, session: new InMemorySession() });
  expect([again.content, charges]).toEqual(["Already paid.", [5]]);
});

test("the AI SDK's warnings are events, and are not printed", async () => {
  await serve([{ say: "Hi." }]);
  const printed = vi.spyOn(console, "warn");
  const warnings = [];
  for await (const event of runner.stream(openai({ provider: "anthropic" }), hello)) {
    if (event.type === "warning") warnings.push(event.message);
  }
  expect(warnings).toEqual([expect.stringContaining('"some-model" is unknown')]);
  expect(printed).not.toHaveBeenCalled();
});

test("takes an AI SDK provider, its model, or a registered name", async () => {
  const { url, requests } = await serve([{ say: "Hi.", times: 4 }]);
  const sdk = createOpenAI({ baseURL: `${url}/v1`, apiKey: "dummy" });
  registerProvider("ready", sdk);
  registerProvider("lazy", ({ apiKey }) => createOpenAI({ baseURL: `${url}/v1`, apiKey }));
  const configs = [
    { provider: sdk },
    { provider: sdk.chat("some-model") },
    { provider: "ready" },
    { provider: "lazy", apiKey: "given" },
  ];
  for (const config of configs)
    expect((await runner.run(openai(config), hello)).content).toBe("Hi.");
  expect(requests[0].path).toBe("/v1/responses");
  expect(requests[3].headers.authorization).toBe("Bearer given");
});

test("a conversation with tool calls moves from a coding agent to an API, even when trimmed", async () => {
  const { tools } = till();
  const { requests } = await serve([{ say: "Hi.", times: 2 }]);
  const first = assistant({ tools, provider: mockAgent([charging(5), { say: "Paid." }]) });
  const { messages } = await runner.run(first, hello);
  await runner.run(openai({ tools, session: first.session }), hello);
  expect(roles(requests[0].body.messages)).toBe("system,user,assistant,tool,assistant,user");
  const session = new InMemorySession();
  for (const message of messages.slice(2)) session.addMessage(message);
  await runner.run(openai({ tools, session }), hello);
  expect(roles(requests[1].body.messages)).toBe("system,assistant,user");
});

describe("synthetic streams", () => {
  const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
  const finish = (unified) => ({ type: "finish", usage, finishReason: { unified, raw: unified } });
  const text = [
    { type: "text-start", id: "t" },
    { type: "text-delta", id: "t", delta: "Half" },
  ];
  const modelOf = (...replies) =>
    new MockLanguageModelV3({
      doStream: async () => ({ stream: convertArrayToReadableStream(replies.shift()) }),
    });

  test.each([
    [[], { code: "Parse" }],
    [[finish("length")], { reason: "limit" }],
    [
      [{ type: "error", error: { type: "rate_limit_error", message: "Slow." } }],
      { reason: "rate-limit" },
    ],
  ])("a reply that is cut short is no answer: %j", async (ending, expected) => {
    const turn = runner.run(assistant({ provider: modelOf([...text, ...ending]) }), hello);
    await expect(turn).rejects.toMatchObject({ ...expected, partial: { text: "Half" } });
  });

  test("a provider's signature goes back during the tool loop, and is not saved", async () => {
    const providerMetadata = { acme: { signature: "signed" } };
    const call = { type: "tool-call", toolCallId: "c", toolName: "charge", input: '{"cents":5}' };
    const provider = modelOf(
      [{ ...call, providerMetadata }, finish("tool-calls")],
      [...text, finish("stop")],
    );
    const { messages } = await runner.run(assistant({ provider, tools: till().tools }), hello);
    expect(JSON.stringify(provider.doStreamCalls[1].prompt)).toContain("signed");
    expect(JSON.stringify(messages)).not.toContain("signed");
  });
});

test("a coding agent's withdrawn text is withdrawn from the Runner's stream too", async () => {
  const provider = mockAgent([{ say: "Dead", stop: "drop" }, { say: "Whole." }]);
  const seen = [];
  for await (const { type, text } of runner.stream(assistant({ provider }), hello)) {
    if (type.startsWith("text-")) seen.push(`${type} ${text}`);
  }
  expect(seen).toEqual(["text-delta Dead", "text-discard Dead", "text-delta Whole."]);
});
