import { type AnyAgentError, fallback } from "@anyagent/core";
import { mockAgent } from "@anyagent/testing";
import { describe, expect, test } from "vitest";
import { inProcess } from "./fake-cli.js";

// A mock's reply takes 100 tokens in and 10 out. It says $0.001, and at this price it is $0.02.
const price = { input: 100, output: 1000 };
const prices = { "mock-model": price };
const loop = { read: "missing", times: Number.POSITIVE_INFINITY };
const outage = { fail: "rate-limit" } as const;
const noCost = { capabilities: { maxCostUsd: false } } as const;
const errorOf = (work: Promise<unknown>) =>
  work.then(
    () => expect.unreachable(),
    (error: AnyAgentError) => error,
  );

describe("prices", () => {
  test("each kind of token has its own, and a missing cache price is the input's", async () => {
    const usage = {
      inputTokens: 1e6,
      outputTokens: 1e6,
      cacheReadTokens: 5e5,
      cacheWriteTokens: 2e5,
    };
    const costAt = async (given) =>
      (await mockAgent([{ say: "Hi.", usage }]).run("Go.", { prices: { "mock-model": given } }))
        .usage?.costUsd;
    expect(await costAt({ input: 10, output: 50, cacheRead: 1, cacheWrite: 20 })).toBe(57.5);
    expect(await costAt({ input: 10, output: 50 })).toBe(60);
    expect(await costAt({ input: 0, output: 0 })).toBe(0);
  });

  test.each([
    ["claude-x-4-20250929", "claude-x-4", true],
    ["gpt-9-2026-04-14", "gpt-9", true],
    ["claude-x@20250929", "claude-x", true],
    ["claude-x[1m]", "claude-x", true],
    ["router/openai/gpt-9", "gpt-9", true],
    ["gpt-9", "openai/gpt-9", true],
    ["azure/gpt-9", "openai/gpt-9", false],
    ["gpt-9-mini", "gpt-9", false],
    ["gpt-9", "gpt-9-mini", false],
    ["constructor", "gpt-9", false],
  ])("the model %s, with a price for %s: %s", async (model, key, isPriced) => {
    const agent = mockAgent([{ say: "Hi." }]);
    const run = agent.run("Go.", { model, prices: { [key]: price } });
    if (isPriced) return expect((await run).usage?.costUsd).toBe(0.02);
    await expect(run).rejects.toMatchObject({ code: "InvalidOptions", option: "prices" });
    await expect(agent.check({ model, prices: { [key]: price } })).rejects.toThrow(model);
    expect(agent.requests).toEqual([]);
  });

  test("a second model has its own price, or else the CLI's, or else it stops a limit", async () => {
    const tokens = { inputTokens: 100, outputTokens: 10 };
    const run = (costUsd, options) => {
      const byModel = [tokens, { ...tokens, model: "small", costUsd }];
      const events = [
        { type: "session", sessionId: "s", model: "large" },
        { type: "usage", usage: { inputTokens: 200, outputTokens: 20 }, byModel },
        { type: "done", text: "Hi." },
      ];
      const { agent } = inProcess([events], { capabilities: { maxTokens: "emulated" } });
      return agent.run("Go.", { prices: { large: price }, ...options });
    };
    const both = { large: price, small: { input: 10, output: 100 } };
    expect((await run(5, { prices: both })).usage?.costUsd).toBe(0.022);
    expect((await run(5, {})).usage?.costUsd).toBe(5.02);
    const unknown = await run(undefined, {});
    expect(unknown.usage).toEqual({ inputTokens: 200, outputTokens: 20 });
    expect(JSON.stringify(unknown.events)).toContain("none for the model");
    await expect(run(undefined, { maxCostUsd: 9 })).rejects.toThrow(
      'no cost for the model "small"',
    );
  });

  test("they give maxCostUsd to an agent that counts tokens as it goes, and to no other", async () => {
    const agent = mockAgent([loop], noCost);
    expect(agent.supports("maxCostUsd")).toBe(false);
    await expect(agent.run("Go.", { maxCostUsd: 1, prices: {} })).rejects.toThrow('in "prices"');
    expect(() => agent.session({ budget: { maxCostUsd: 1 } })).toThrow('in "prices"');
    const { partial } = await errorOf(agent.run("Go.", { maxCostUsd: 0.05, prices }));
    expect([agent.requests.length, partial?.usage?.costUsd]).toEqual([3, 0.06]);
    const late = mockAgent([], { capabilities: { maxCostUsd: false, maxTokens: false } });
    const refusal = await errorOf(late.run("Go.", { maxCostUsd: 1, prices }));
    expect([refusal.code, refusal.advice]).toEqual(["UnsupportedCapability", undefined]);
  });

  test("the CLI's own limit does not stop a run that is cheap at the caller's price", async () => {
    const agent = mockAgent([{ ...loop, times: 5 }, { say: "Done." }]);
    const free = { "mock-model": { input: 0, output: 0 } };
    expect((await agent.run("Go.", { maxCostUsd: 0.002, prices: free })).text).toBe("Done.");
  });

  test.each([
    [{ prices: { m: { input: 1 } } }, '"prices.m.output" must be'],
    [{ prices: { m: { input: "1", output: 1 } } }, '"prices.m.input" must be'],
    [{ prices: { m: { ...price, cacheReads: 1 } } }, 'Did you mean "cacheRead"'],
    [{ prices: price }, '"prices.input" must be'],
    [{ budget: { maxTurns: 1 } }, '"budget" has no field "maxTurns"'],
    [{ budget: { maxTokens: 0 } }, '"budget.maxTokens" must be'],
  ])("%j is refused", (options, words) => {
    expect(() => mockAgent().session(options)).toThrow(words);
  });
});

describe.each(["native", "emulated"] as const)("limits that are %s", (level) => {
  const capabilities = { maxTurns: level, maxCostUsd: level };
  const schema = { type: "object", required: ["n"] };

  test.each([
    [{ maxTurns: 3 }, 3],
    [{ maxTokens: 300 }, 3],
    [{ maxCostUsd: 0.0025 }, 3],
    [{ maxTurns: 2 }, 2],
    [{ maxTokens: 220 }, 2],
    [{ maxCostUsd: 0.002 }, 2],
  ])("%j covers both tries at a schema, in %i requests", async (limit, requests) => {
    const agent = mockAgent([{ ...loop, times: 1 }, { say: "No." }, loop], { capabilities });
    const { reason, option } = await errorOf(agent.run("Go.", { schema, ...limit }));
    expect([reason, option]).toEqual(["limit", Object.keys(limit)[0]]);
    expect(agent.requests).toHaveLength(requests);
  });

  test("a budget counts failed turns, and a turn's own limit applies beside it", async () => {
    const agent = mockAgent([loop], { capabilities });
    await using session = agent.session({ budget: { maxCostUsd: 0.0045 } });
    const options = [{ maxCostUsd: 0.0015 }, { maxCostUsd: 1 }, {}];
    const errors = await Promise.all(options.map((each) => errorOf(session.run("Go.", each))));
    expect(errors.map(({ option }) => option)).toEqual(["maxCostUsd", "budget", "budget"]);
    expect(agent.requests).toHaveLength(5);
  });

  test("a budget of which an unknown part is spent takes no more turns", async () => {
    const agent = mockAgent([{ say: "Hi.", usage: {}, times: 9 }], { capabilities });
    await using session = agent.session({ budget: { maxCostUsd: 1 } });
    await expect(session.run("Go.")).rejects.toThrow("no usage");
    await expect(session.run("Go.")).rejects.toThrow("it is unknown how much");
    expect(agent.requests).toHaveLength(1);
  });
});

test("a reply that broke off before its usage is not taken for a provider that reports none", async () => {
  const events = [
    { type: "model-request" },
    { type: "text-delta", text: "Hal" },
    { type: "retry", message: "It broke off." },
    { type: "model-request" },
    { type: "text-delta", text: "Whole." },
    { type: "usage", usage: { inputTokens: 1 } },
    { type: "done" },
  ];
  const { agent } = inProcess([events], { capabilities: { maxTokens: "emulated" } });
  expect((await agent.run("Go.", { maxTokens: 9 })).text).toBe("Whole.");
});

describe("across fallback", () => {
  const failing = (options = {}) => mockAgent([{ ...loop, times: 2 }, outage], options);

  test.each([{ maxTurns: 5 }, { maxTokens: 500 }, { maxCostUsd: 0.0045 }])(
    "%j is one limit, wherever it is given",
    async (limit) => {
      for (const place of ["run", "agents", "session"]) {
        const at = (name: string) => (place === name ? limit : {});
        const second = mockAgent([loop], at("agents"));
        await using session = fallback([failing(at("agents")), second]).session(at("session"));
        await expect(session.run("Go.", at("run"))).rejects.toMatchObject({ reason: "limit" });
        expect([place, second.requests.length]).toEqual([place, 3]);
      }
    },
  );

  test("the refusal advises prices, which then may be the chain's or the agent's", async () => {
    const chain = (defaults = {}) =>
      fallback([failing(), mockAgent([loop], { ...noCost, ...defaults })]);
    await expect(chain().run("Go.", { maxCostUsd: 1 })).rejects.toThrow('in "prices"');
    const shared = await errorOf(chain().run("Go.", { maxCostUsd: 0.07, prices }));
    const own = await errorOf(chain({ prices }).run("Go.", { maxCostUsd: 0.03 }));
    expect([shared, own].map(({ partial }) => partial?.usage?.costUsd)).toEqual([0.08, 0.042]);
  });

  test("an agent that knows its cost needs no price, but one that does not is refused", async () => {
    const chain = (model: string) =>
      fallback([failing({ model: "other" }), mockAgent([loop], { ...noCost, model })]);
    const options = { maxCostUsd: 0.03, prices };
    await chain("mock-model").check(options);
    await using session = chain("mock-model").session({ prices, budget: { maxCostUsd: 0.03 } });
    await session.warm();
    for (const run of [chain("mock-model").run("Go.", options), session.run("Go.")])
      expect((await errorOf(run)).partial?.usage?.costUsd).toBe(0.042);
    await expect(chain("third").check(options)).rejects.toThrow('the model "third"');
  });

  test("a budget covers what every agent has used, in every turn", async () => {
    const second = mockAgent([{ say: "Hi." }, loop]);
    await using session = fallback([failing(), second]).session({ budget: { maxTokens: 500 } });
    await session.run("Go.");
    for (const _turn of [1, 2])
      await expect(session.run("Go.")).rejects.toMatchObject({ option: "budget" });
    expect(second.requests).toHaveLength(3);
  });

  test("a budget holds while every agent fails", async () => {
    const agents = [1, 2].map(() => mockAgent(() => [{ ...loop, times: 1 }, outage]));
    await using session = fallback(agents).session({ budget: { maxTokens: 330 } });
    for (const _turn of [1, 2]) await errorOf(session.run("Go."));
    await expect(session.run("Go.")).rejects.toMatchObject({ option: "budget" });
    expect(agents.map(({ calls }) => calls.length)).toEqual([2, 1]);
  });
});
