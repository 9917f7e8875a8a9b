import { hasSubscribers } from "node:diagnostics_channel";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fallback } from "@anyagent/core";
import { instrument } from "@anyagent/otel";
import { mockAgent } from "@anyagent/testing";
import { serveTools } from "@anyagent/tools";
import { SpanKind, SpanStatusCode } from "@opentelemetry/api";
import * as conventions from "@opentelemetry/semantic-conventions/incubating";
import { expect, test } from "vitest";
import { repository } from "../../workspace/test/repository.js";
import { setUp } from "./recorder.js";

const usage = {
  inputTokens: 100,
  outputTokens: 10,
  cacheReadTokens: 60,
  cacheWriteTokens: 20,
  reasoningTokens: 4,
  costUsd: 0.5,
};
const agentSpan = "invoke_agent Mock agent";

test("a run is a span with its tools and tokens, and holds none of its words", async () => {
  const { spans, paths, under, metrics } = setUp();
  const steps = [
    { shell: "echo heron", usage },
    { say: "A heron.", usage },
  ];
  const agent = mockAgent(steps, { model: "small", systemPrompt: "Love herons." });
  const { sessionId } = await under("request", () => agent.run("Find the heron."));

  expect(paths()).toEqual([
    "request",
    `request > ${agentSpan}`,
    `request > ${agentSpan} > execute_tool bash`,
  ]);
  const [tool, run] = spans();
  expect([tool.kind, run.kind, run.status.code]).toEqual([
    SpanKind.INTERNAL,
    SpanKind.CLIENT,
    SpanStatusCode.UNSET,
  ]);
  expect(run.attributes).toMatchObject({
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.agent.id": "mock",
    "gen_ai.conversation.id": sessionId,
    "gen_ai.request.model": "small",
    "gen_ai.response.model": "small",
    "gen_ai.usage.input_tokens": 200,
    "gen_ai.usage.output_tokens": 20,
    "gen_ai.usage.cache_read.input_tokens": 120,
    "anyagent.usage.cost_usd": 1,
  });
  expect(JSON.stringify([tool.attributes, run.attributes])).not.toContain("heron");
  expect(await metrics()).toMatchObject({
    "gen_ai.client.operation.duration": [{ value: { count: 1 } }],
    "gen_ai.client.token.usage": [
      { attributes: { "gen_ai.token.type": "input" }, value: { sum: 200 } },
      { attributes: { "gen_ai.token.type": "output" }, value: { sum: 20 } },
    ],
  });
});

test("captureContent adds the words without their secrets, under the conventions' names", async () => {
  const { spans, metrics } = setUp({ captureContent: true });
  const env = { MY_TOKEN: "hunter2hunter2" };
  const steps = [{ shell: "echo hunter2hunter2", usage }, { json: { said: "hunter2hunter2" } }];
  const options = { env, model: "small", systemPrompt: "Be brief.", schema: { type: "object" } };
  await mockAgent(steps).run("Use hunter2hunter2.", options);

  const [tool, run] = spans().map(({ attributes }) => attributes);
  expect(JSON.parse(run["gen_ai.input.messages"])).toEqual([
    { role: "user", parts: [{ type: "text", content: "Use [redacted]." }] },
  ]);
  expect(run["gen_ai.output.messages"]).toContain("said");
  expect(run["gen_ai.system_instructions"]).toContain("Be brief.");
  expect(JSON.parse(tool["gen_ai.tool.call.arguments"]).command).toBe("echo [redacted]");
  expect(JSON.stringify([tool, run])).not.toContain("hunter2");

  const points = await metrics();
  const labels = Object.values(points).flatMap((each) => each.map(({ attributes }) => attributes));
  const used = [tool, run, points, ...labels].flatMap(Object.keys);
  used.push(...[tool, run].map((attributes) => attributes["gen_ai.operation.name"]));
  const known = Object.values(conventions);
  expect(used.filter((name) => !known.includes(name))).toEqual(["anyagent.usage.cost_usd"]);
});

test("runs at the same time, and a session's queued turns, each stay under their own caller", async () => {
  const { spans, pathOf, under } = setUp({ captureContent: true });
  const agent = mockAgent(({ prompt }) => [{ shell: prompt }, { say: "Done." }]);
  await using session = agent.session();
  const callers = { a: agent, b: agent, c: session, d: session };
  await Promise.all(Object.entries(callers).map(([name, on]) => under(name, () => on.run(name))));
  const tools = spans().filter(({ name }) => name.startsWith("execute_tool"));
  const found = tools.map((span) => [
    JSON.parse(span.attributes["gen_ai.tool.call.arguments"]).command,
    pathOf(span),
  ]);
  expect(found.sort()).toEqual(
    Object.keys(callers).map((name) => [name, `${name} > ${agentSpan} > execute_tool bash`]),
  );
});

test("a subagent's calls lie under the call that started it, and a denied call has failed", async () => {
  const { spans, pathOf } = setUp();
  const steps = [{ subagent: "Look." }, { shell: "ls" }, { say: "Seen." }, { say: "Done." }];
  await mockAgent(steps).run("Go.", {
    onPermission: ({ name }) => (name === "bash" ? "deny" : "allow"),
  });
  const [inner, outer] = spans().filter(({ name }) => name.startsWith("execute_tool"));
  expect(pathOf(inner)).toBe(`${agentSpan} > ${outer.name} > execute_tool bash`);
  expect(inner.attributes["error.type"]).toBe("tool_error");
});

test("each agent that a fallback tries has one span, and a failure keeps its tokens", async () => {
  const { spans, paths, under, metrics } = setUp();
  const steps = [{ read: "none" }, { fail: "rate-limit", message: "No more herons." }];
  const first = mockAgent(steps, { id: "first", cwd: tmpdir() });
  const chain = fallback([first, mockAgent([{ say: "Done." }], { id: "second" })]);
  await under("request", () => chain.run("Go."));
  expect(paths().filter((path) => path === `request > ${agentSpan}`)).toHaveLength(2);
  const [failed, answered] = spans().filter(({ name }) => name === agentSpan);
  expect(failed.status).toEqual({ code: SpanStatusCode.ERROR });
  expect(failed.attributes).toMatchObject({
    "error.type": "rate-limit",
    "gen_ai.usage.input_tokens": 100,
  });
  expect(answered.attributes["gen_ai.usage.input_tokens"]).toBe(100);
  const durations = (await metrics())["gen_ai.client.operation.duration"];
  expect(durations.map(({ attributes }) => attributes["error.type"])).toEqual([
    "rate-limit",
    undefined,
  ]);
});

test("an abort ends the call under way, and a refusal has a span too", async () => {
  const { spans } = setUp();
  const agent = mockAgent([{ shell: "sleep 200" }]);
  const run = agent.run("Go.", { onPermission: () => new Promise(() => run.abort()) });
  await expect(run).rejects.toMatchObject({ code: "Aborted" });
  await expect(agent.run("Go.", null)).rejects.toMatchObject({ code: "InvalidOptions" });
  expect(spans().map(({ name, attributes }) => [name, attributes["error.type"]])).toEqual([
    ["await_approval bash", undefined],
    ["execute_tool bash", "Aborted"],
    [agentSpan, "Aborted"],
    [agentSpan, "InvalidOptions"],
  ]);
});

test("stopping lets a run under way finish its span, and a second call replaces the first", async () => {
  const agent = mockAgent(() => [{ say: "Done." }]);
  const first = setUp();
  const early = agent.run("One.");
  const second = setUp();
  await Promise.all([early, agent.run("Two.")]);
  second.stop();
  await agent.run("Three.");
  expect([first.paths(), second.paths()]).toEqual([[agentSpan], [agentSpan]]);
  expect(hasSubscribers("anyagent:run:event")).toBe(false);
});

test("a provider that throws does not harm the run", async () => {
  setUp({ tracerProvider: { getTracer: () => expect.unreachable() } });
  expect((await mockAgent([{ say: "Done." }]).run("Go.")).text).toBe("Done.");
});

test.each([
  [{ captureContents: true }, /Did you mean "captureContent"/],
  [{ captureContent: "false" }, /true or false/],
  [{ tracerProvider: {} }, /TracerProvider/],
  [{ meterProvider: null }, /MeterProvider/],
])("%j is refused", (options, message) => {
  expect(() => instrument(options)).toThrow(message);
});

const ms = ([seconds, nanoseconds]) => seconds * 1000 + nanoseconds / 1e6;

test("a host tool's spans lie under its call, in whichever run or turn made the same call", async () => {
  const { spans, pathOf, under } = setUp();
  const execute = () => under("query", () => sleep(20));
  await using shop = await serveTools({
    price: { description: "A price", input: { type: "object" }, execute },
  });
  const steps = [{ tool: { server: "shop", name: "price", input: {} } }, { say: "Done." }];
  await using session = mockAgent([...steps, ...steps]).session({ mcp: { shop } });
  await Promise.all([
    under("a", () => mockAgent(steps).run("Go.", { mcp: { shop } })),
    under("b", () => session.run("Go.")),
    under("c", () => session.run("Go.")),
  ]);
  const queries = spans().filter(({ name }) => name === "query");
  expect(queries.map(pathOf).sort()).toEqual(
    ["a", "b", "c"].map((top) => `${top} > ${agentSpan} > execute_tool mcp__shop__price > query`),
  );
});

test.each(["allow", "deny"])("the wait for %s is a span before the tool's", async (decision) => {
  const { spans, paths } = setUp();
  const onPermission = () => sleep(60, decision);
  await mockAgent([{ shell: "true" }, { say: "Done." }]).run("Go.", { onPermission });
  expect(paths()).toEqual([
    agentSpan,
    `${agentSpan} > await_approval bash`,
    `${agentSpan} > execute_tool bash`,
  ]);
  const [wait, tool] = spans();
  expect(ms(wait.duration)).toBeGreaterThan(50);
  expect(ms(tool.startTime)).toBeGreaterThanOrEqual(ms(wait.endTime));
});

test.each([false, true])(
  "each check is a span, with captureContent: %s",
  async (captureContent) => {
    const { spans, pathOf } = setUp({ captureContent });
    const { cwd } = repository({ "heron.sh": "echo heron; test -f fix" });
    const write = (path) => [{ write: { path, content: "" } }, { say: "Done." }];
    const until = { check: ["sh", "heron.sh"], protect: ["heron.sh"] };
    await mockAgent([...write("heron.sh"), ...write("fix")]).run("Fix it.", { cwd, until });

    const checks = spans().filter((span) => pathOf(span) === `${agentSpan} > run_check`);
    expect(checks).toMatchObject([
      { attributes: { "anyagent.check.attempt": 1, "error.type": "check-failed" } },
      { attributes: { "anyagent.check.exit_code": 0 }, status: { code: SpanStatusCode.UNSET } },
    ]);
    const { events } = spans().at(-1);
    expect(events).toMatchObject([{ attributes: { "anyagent.files.count": 1 } }]);
    for (const { attributes } of [...checks, ...events])
      expect(JSON.stringify(attributes).includes("heron")).toBe(captureContent);
  },
);
