import { create, defineAdapter, fallback } from "@anyagent/core";
import { expect, test } from "vitest";
import { answer, errorOf, inProcess, oneWay } from "./fake-cli.js";

const failed = (reason) => ({ type: "failed", reason, message: "No." });
const toolCall = { type: "tool-call", callId: "1", name: "bash", nativeName: "sh", input: {} };
const named = (id, turns, more = {}) =>
  inProcess(turns, {
    meta: { id, name: id, bin: [] },
    capabilities: { streaming: "native", resume: "native", ...more },
  });

test("moves past agents that are missing, signed out or rate limited, with a warning each", async () => {
  const missing = create(defineAdapter(oneWay));
  const others = [
    named("a", [[failed("auth")]]),
    named("b", [[failed("rate-limit")]]),
    named("c", [answer("ok")]),
  ];
  const { text, agent, events } = await fallback([
    missing,
    ...others.map((each) => each.agent),
  ]).run("hi");
  expect({ text, agent }).toEqual({ text: "ok", agent: "c" });
  expect(events.map(({ type }) => type)).toEqual([
    "warning",
    "warning",
    "warning",
    "session",
    "text-delta",
    "done",
  ]);
});

test.each([
  ["a tool has run", [toolCall, failed("rate-limit")], {}],
  ["a tool may have run unseen", [failed("rate-limit")], { streaming: false }],
  ["the failure is of another kind", [failed(undefined)], {}],
])("stays when %s", async (_name, events, capabilities) => {
  const second = named("b", [answer("ok")]);
  await errorOf(fallback([named("a", [events], capabilities).agent, second.agent]).run("hi"));
  expect(second.calls).toEqual([]);
});

test("refuses at the start what any agent lacks", async () => {
  const first = named("a", [answer("ok")], { readOnly: "native" });
  const agent = fallback([first.agent, named("b", []).agent]);
  expect(agent.supports("readOnly")).toBe(false);
  expect((await errorOf(agent.run("hi", { readOnly: true }))).message).toBe(
    "b does not support readOnly.",
  );
  expect((await errorOf(agent.run("hi", { resume: "id" }))).message).toContain("result.agent");
  expect(first.calls).toEqual([]);
});

const withReadOnly = { capabilities: { readOnly: "native", resume: "native" } };
const objecting = { ...withReadOnly, refuse: (_prompt, { readOnly }) => readOnly && "Not here." };

test.each([
  ["run", (chain, options) => chain.run("hi", options)],
  ["check", (chain, options) => chain.check(options)],
  ["a session", (chain, options) => chain.session(options).run("hi")],
])("%s refuses at once what a later agent would, installed or not", async (_name, use) => {
  const installed = inProcess([], objecting).agent;
  const missing = create(defineAdapter({ ...oneWay, ...objecting }));
  for (const later of [installed, missing, { ...installed }, fallback([installed])]) {
    const first = inProcess([answer("ok")], withReadOnly);
    const chain = fallback([first.agent, later]);
    expect(await errorOf(use(chain, { readOnly: true }))).toMatchObject({
      code: "UnsupportedCapability",
      option: "readOnly",
    });
    expect(first.calls).toEqual([]);
    await use(chain, {});
  }
});

test("abort stops the agent at work and tries no other", async () => {
  const [first, second] = [named("a", [[]]), named("b", [answer("ok")])];
  const run = fallback([first.agent, second.agent]).run("hi");
  await expect.poll(() => first.calls).toHaveLength(1);
  run.abort("why");
  expect(await errorOf(run)).toMatchObject({ code: "Aborted", cause: "why" });
  expect(second.calls).toEqual([]);
});

test("a session stays with the agent that has its history", async () => {
  const first = named("a", [[failed("auth")], answer("wrong")]);
  const second = named("b", [answer("one"), [failed("rate-limit")]]);
  await using session = fallback([first.agent, second.agent]).session();
  const [one, two] = [session.run("1"), session.run("2")];
  expect((await one).agent).toBe("b");
  expect((await errorOf(two)).reason).toBe("rate-limit");
  expect([session.id, first.calls.length, second.calls[1].settings.resume]).toEqual([
    "s1",
    1,
    "s1",
  ]);
});

test("closing a session aborts its queued turns too", async () => {
  const session = fallback([named("a", [[]]).agent, named("b", [[]]).agent]).session();
  const turns = [session.run("1"), session.run("2")];
  await session.close();
  for (const turn of turns) expect((await errorOf(turn)).code).toBe("Aborted");
  expect((await errorOf(session.run("3"))).code).toBe("InvalidOptions");
});

const read = { ...toolCall, name: "read" };
const spent = (inputTokens, costUsd) => ({ type: "usage", usage: { inputTokens, costUsd } });

test.each([
  ["an outage", [{ type: "failed", status: 500, message: "No." }], {}],
  ["exhausted credit", [failed("billing")], {}],
  ["a read", [read, failed("rate-limit")], {}],
  ["any call under readOnly", [toolCall, failed("rate-limit")], { readOnly: true }],
  ["a refused call", [toolCall, { ...toolCall, type: "denied" }, failed("rate-limit")], {}],
])("moves on after %s", async (_name, events, options) => {
  const agents = [
    named("a", [events], { readOnly: "native" }),
    named("b", [answer("ok")], { readOnly: "native" }),
  ];
  expect((await fallback(agents.map(({ agent }) => agent)).run("hi", options)).agent).toBe("b");
});

test("withdraws the first agent's text, counts its usage, and passes on what is left to spend", async () => {
  const limited = { maxCostUsd: "native" };
  const first = named(
    "a",
    [[{ type: "text-delta", text: "Half" }, spent(5, 0.25), failed("rate-limit")]],
    limited,
  );
  const second = named("b", [[spent(7, 0.5), ...answer("ok")]], limited);
  const { usage, events } = await fallback([first.agent, second.agent]).run("hi", {
    maxCostUsd: 1,
  });
  expect(usage).toEqual({ inputTokens: 12, costUsd: 0.75 });
  expect(events).toContainEqual({ type: "text-discard", text: "Half" });
  expect(second.calls[0].settings.maxCostUsd).toBe(0.75);
});
