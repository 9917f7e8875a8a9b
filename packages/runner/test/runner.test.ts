import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InMemorySession, Runner } from "@anyagent/runner";
import { mockAgent } from "@anyagent/testing";
import { tool } from "@anyagent/tools";
import { expect, onTestFinished, test, vi } from "vitest";
import { assistant, charging, roles, till } from "./fixtures.js";

const runner = new Runner();
const hello = { message: "Hello" };
const invalid = (words) =>
  expect.objectContaining({ code: "InvalidOptions", message: expect.stringContaining(words) });

test.each([
  [{ name: "" }, '"name"'],
  [{ instructions: undefined }, '"instructions"'],
  [{ model: undefined }, '"model"'],
  [{ provider: "opnai" }, "openai, openrouter, anthropic"],
  [{ provider: {} }, '"provider"'],
  [{ provider: mockAgent(), apiKey: "key" }, '"apiKey"'],
  [{ tools: { "a b": till().tools.charge } }, '"tools"'],
  [{ tools: { half: { description: "x" } } }, "execute"],
  [{ session: {} }, '"session"'],
  [{ maxToolIterations: 0 }, '"maxToolIterations"'],
  [{ codingAgent: { resume: "id" } }, '"resume"'],
  [{ instruction: "x" }, '"instruction"'],
])("bad configuration %# throws from the constructor", (config, words) => {
  expect(() => assistant({ provider: "openai", model: "m", ...config })).toThrow(invalid(words));
});

test("an empty message is refused before any request", async () => {
  const provider = mockAgent();
  await expect(runner.run(assistant({ provider }), { message: " " })).rejects.toEqual(
    invalid("message"),
  );
  expect(provider.calls).toEqual([]);
});

test("a coding agent gets an empty folder and only the Agent's tools, unless it is given more", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "runner-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const write = { path: join(cwd, "new.txt"), content: "x" };
  const provider = mockAgent(() => [{ write }, { say: "Done." }], { cwd });
  await runner.run(assistant({ provider }), hello);
  expect(readdirSync(cwd)).toEqual([]);
  expect(existsSync(provider.calls[0].cwd)).toBe(false);
  await runner.run(assistant({ provider, codingAgent: { cwd, onlyMcpTools: false } }), hello);
  expect(readdirSync(cwd)).toEqual(["new.txt"]);
});

test("a coding agent keeps to the limits and prices in codingAgent", async () => {
  const provider = mockAgent([{ say: "Hi.", times: 2 }]);
  const prices = { "mock-model": { input: 100, output: 1000 } };
  const priced = await runner.run(assistant({ provider, codingAgent: { prices } }), hello);
  expect(priced.usage.costUsd).toBe(0.02);
  const limited = runner.run(assistant({ provider, codingAgent: { maxTokens: 100 } }), hello);
  await expect(limited).rejects.toMatchObject({ reason: "limit" });
});

test("a coding agent that cannot be held to those is refused", () => {
  const provider = mockAgent([], { capabilities: { onlyMcpTools: false } });
  expect(() => assistant({ provider })).toThrow(
    expect.objectContaining({ code: "UnsupportedCapability" }),
  );
});

test("an agent that was given its shell does not have it for a schema's second try", async () => {
  const shell = vi.fn(() => "");
  const steps = [{ shell: "deploy" }, { say: "Done." }, { shell: "deploy" }, { json: {} }];
  const config = { output: { type: "object" }, codingAgent: { onlyMcpTools: false } };
  await runner.run(assistant({ provider: mockAgent(steps, { shell }), ...config }), hello);
  expect(shell).toHaveBeenCalledOnce();
});

test("maxToolIterations holds on a coding agent", async () => {
  const { charges, tools } = till();
  const provider = mockAgent([{ ...charging(1), times: 9 }, { say: "Done." }]);
  const turn = runner.run(assistant({ provider, tools, maxToolIterations: 2 }), hello);
  await expect(turn).rejects.toMatchObject({ code: "Invocation", reason: "limit" });
  expect(charges).toEqual([1, 1]);
});

test("turns on one async session keep their order, across Runners, failures and aborts", async () => {
  const kept = new InMemorySession();
  const later = (work) => (value) => new Promise(setImmediate).then(() => work(value));
  const session = {
    addMessage: later((message) => kept.addMessage(message)),
    getMessages: later(() => kept.getMessages()),
    clear() {},
  };
  const provider = mockAgent([{ say: "A" }, { fail: 500, times: 1 }, { say: "D" }]);
  const turns = ["a", "b", "c", "d"].map((message) => {
    const signal = message === "c" ? AbortSignal.abort() : undefined;
    return new Runner().run(assistant({ provider, session }), { message, signal });
  });
  await Promise.allSettled(turns);
  expect(kept.getMessages().map(({ content }) => content)).toEqual(["a", "A", "d", "D"]);
  expect(provider.calls[2].prompt).toContain('{"role":"assistant","content":"A"}');
});

test("each Agent has its own session, and a store can take a turn whole", async () => {
  const provider = mockAgent([{ say: "Hi.", times: 3 }]);
  await runner.run(assistant({ provider }), hello);
  expect((await runner.run(assistant({ provider }), hello)).messages).toHaveLength(2);
  const session = Object.assign(new InMemorySession(), { addMessages: vi.fn() });
  await runner.run(assistant({ provider, session }), hello);
  expect(session.addMessages.mock.calls.map(([turn]) => roles(turn))).toEqual(["user,assistant"]);
});

test("abort reaches a running tool, and adds nothing to the history", async () => {
  const controller = new AbortController();
  let toolSignal = new AbortController().signal;
  const execute = (_input, { signal }) => {
    toolSignal = signal;
    controller.abort();
    return new Promise(() => {});
  };
  const tools = { charge: tool({ description: "Waits", input: { type: "object" }, execute }) };
  const agent = assistant({ tools, provider: mockAgent([charging(1), { say: "Late." }]) });
  const turn = runner.run(agent, { ...hello, signal: controller.signal });
  await expect(turn).rejects.toMatchObject({ code: "Aborted" });
  expect(toolSignal.aborted).toBe(true);
  expect(agent.session.getMessages()).toEqual([]);
});

test("stream and on give each start its end or error, and a listener cannot fail a turn", async () => {
  const own = new Runner();
  const heard = [];
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  own.on("tool-end", ({ output }) => heard.push(output));
  own.on("agent-start", () => heard.push("removed"))();
  own.on("model-start", () => Promise.reject(new Error("Broken.")));
  const provider = mockAgent([charging("x"), charging(5), { say: "Paid." }, { fail: "auth" }]);
  const agent = assistant({ provider, tools: till().tools });
  const types = [];
  const watch = async () => {
    for await (const { type } of own.stream(agent, hello)) types.push(type);
  };
  await watch();
  expect(types.splice(0).join(" ")).toBe(
    "agent-start model-start tool-start tool-error tool-start tool-end text-delta model-end agent-end",
  );
  await expect(watch()).rejects.toMatchObject({ reason: "auth" });
  expect(types.join(" ")).toBe("agent-start model-start model-error agent-error");
  expect(heard).toEqual(["receipt-1"]);
  expect(warn).toHaveBeenCalledTimes(2);
  expect(() => own.on("start", () => {})).toThrow(invalid("agent-start"));
});
