import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { create, defineAdapter } from "@anyagent/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { describeRobustParser } from "../../../test/parser-properties.js";
import { acp, acpProtocol, acpTokens } from "../src/index.js";

const fakeAgent = fileURLToPath(new URL("fake-agent.mjs", import.meta.url));

/** The fake agent behind `acp()`, or behind an adapter with this dialect. */
function setUp(script, dialect?, options = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "acp-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const args = [fakeAgent, JSON.stringify({ ...during(say("Done.")), ...script })];
  const plain = acp({ id: "fake", command: process.execPath, args, ...options });
  const adapter = dialect
    ? defineAdapter({
        meta: plain.meta,
        capabilities: { ...plain.capabilities, approvals: "native", readOnly: "native" },
        models: plain.models,
        invocation: () => ({ args }),
        protocol: (channel, settings, host) => acpProtocol(channel, settings, host, dialect),
      })
    : plain;
  const received = () =>
    readFileSync(join(cwd, "received.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const sent = (method) => received().find((message) => message.method === method)?.params;
  const answerTo = (id) => received().find((message) => message.id === id && !message.method);
  return { agent: create(adapter, { cwd }), cwd, sent, answerTo };
}

const update = (sessionUpdate, fields, sessionId = "s1") => ({
  method: "session/update",
  params: { sessionId, update: { sessionUpdate, ...fields } },
});
const say = (text, sessionId?) =>
  update("agent_message_chunk", { content: { type: "text", text } }, sessionId);
const cost = (amount) =>
  update("usage_update", { used: 1, size: 9, cost: { amount, currency: "USD" } });
const question = (id, toolCall, kinds = ["allow_always", "allow_once", "reject_once"]) => ({
  id,
  method: "session/request_permission",
  params: {
    sessionId: "s1",
    toolCall: { toolCallId: id, ...toolCall },
    options: kinds.map((kind) => ({ kind, optionId: kind, name: kind })),
  },
});
const during = (...messages) => ({ before: { "session/prompt": messages } });
const offering = (agentCapabilities) => ({
  initialize: { result: { protocolVersion: 1, agentCapabilities } },
});
const select = (id, category, currentValue, values) => ({
  ...{ id, category, currentValue, name: id, type: "select" },
  options: values.map((value) => ({ value, name: value })),
});
const toolEvents = ({ events }) => events.filter(({ type }) => type.startsWith("tool-"));

describe("a turn", () => {
  test("keeps every update in order, even if the agent exits with its reply", async () => {
    const words = Array.from({ length: 150 }, (_, n) => `${n} `);
    const { agent } = setUp({
      ...during(...words.map((w) => say(w))),
      exitAfter: "session/prompt",
    });
    expect(await agent.run("Count.")).toMatchObject({ text: words.join(""), sessionId: "s1" });
  });

  test("passes over what it does not know, without a word on the console", async () => {
    const logs = ["log", "warn", "error"].map((name) => vi.spyOn(console, name));
    onTestFinished(() => void vi.restoreAllMocks());
    const { agent, answerTo } = setUp(
      during(
        update("novelty", {}),
        { method: "vendor/news" },
        { id: 99, result: {} },
        { id: "q", method: "vendor/question" },
        say("A subagent.", "s2"),
        say("Done."),
      ),
    );
    expect((await agent.run("hello")).text).toBe("Done.");
    expect(answerTo("q").error.code).toBe(-32601);
    for (const log of logs) expect(log).not.toHaveBeenCalled();
  });

  test("joins a call's updates, whether its input is late or its result early", async () => {
    const output = [{ type: "content", content: { type: "text", text: "a.ts" } }];
    const { agent } = setUp(
      during(
        update("tool_call", { toolCallId: "1", title: "sh", kind: "execute", rawInput: {} }),
        update("tool_call_update", { toolCallId: "1", title: "ls", rawInput: { command: "ls" } }),
        update("tool_call_update", { toolCallId: "1", status: "completed", content: output }),
        update("tool_call_update", { toolCallId: "2", status: "failed", rawOutput: "Missing." }),
        update("tool_call", {
          ...{ toolCallId: "2", title: "view", kind: "read", status: "pending" },
          locations: [{ path: "/b" }],
        }),
      ),
    );
    expect(toolEvents(await agent.run("hello"))).toEqual([
      { type: "tool-call", callId: "1", name: "bash", nativeName: "sh", input: { command: "ls" } },
      { type: "tool-result", callId: "1", output: "a.ts", isError: false },
      { type: "tool-call", callId: "2", name: "read", nativeName: "view", input: { path: "/b" } },
      { type: "tool-result", callId: "2", output: "Missing.", isError: true },
    ]);
  });

  test("a command is read from input that streams as content, and never from a title", async () => {
    const content = (text) => [{ type: "content", content: { type: "text", text } }];
    const shell = { title: "Bash", kind: "execute" };
    const streaming = (text) =>
      update("tool_call_update", {
        toolCallId: "1",
        status: "in_progress",
        content: content(text),
      });
    const { agent } = setUp(
      during(
        update("tool_call", { toolCallId: "1", ...shell, status: "pending", content: content("") }),
        ...['{"comm', '{"command":"echo {a}', '{"command":"echo {a}"}'].map(streaming),
        question("1", { title: "Bash", content: content("May I?") }),
        question("2", shell),
        question("3", { ...shell, rawInput: { command: ["sh", "-c", "echo it's"] } }),
      ),
      {},
    );
    const asked = [];
    const onPermission = ({ input }) => asked.push(input) && "allow";
    const inputs = toolEvents(await agent.run("hello", { onPermission })).map(({ input }) => input);
    expect(inputs).toEqual([{ command: "echo {a}" }, {}, { command: `sh -c 'echo it'\\''s'` }]);
    expect(asked).toEqual(inputs);
  });

  test("reports a call once when its tool_call comes last, and again when its id is reused", async () => {
    const call = update("tool_call", { toolCallId: "1", title: "sh", rawInput: { n: 1 } });
    const end = update("tool_call_update", { toolCallId: "1", status: "completed" });
    const { agent } = setUp(during(question("1", { title: "sh" }), end, call, call, end));
    const types = toolEvents(await agent.run("hello")).map(({ type }) => type);
    expect(types).toEqual(["tool-call", "tool-result", "tool-call", "tool-result"]);
  });

  test.each([
    [{}, "Message:\n /init"],
    [{ slashCommands: true }, " /init"],
  ])("with %o sends a command as %j", async (options, text) => {
    const { agent, sent } = setUp({});
    await agent.run(" /init", options);
    expect(sent("session/prompt").prompt).toEqual([{ type: "text", text }]);
  });

  test.each([
    [{ error: { code: -32000, message: "Sign in" } }, { reason: "auth" }],
    [{ error: { code: 429, message: "Slow down" } }, { reason: "rate-limit" }],
    [
      { error: { code: -32603, message: "Internal error", data: { details: "No disk" } } },
      { message: "fake: Internal error: No disk" },
    ],
    [{ result: { stopReason: "max_tokens" } }, { reason: "limit" }],
    [{ result: { stopReason: "refusal" } }, { reason: "blocked" }],
    [{ result: { stopReason: "end_turn" } }, { reason: "no-answer" }],
    [
      { error: { code: -32603, message: 'Bad: {"error":{"code":503,"message":"Back at noon."}}' } },
      { reason: "unavailable", message: expect.stringContaining("Bad: Back at noon.\n") },
    ],
    [{ result: { stopReason: "cancelled" } }, { code: "Invocation" }],
    [{ result: {} }, { code: "Parse" }],
  ])("fails on %j", async (reply, error) => {
    const { agent } = setUp({ ...during(), replies: { "session/prompt": reply } });
    await expect(agent.run("hello")).rejects.toMatchObject(error);
  });
});

describe("what the agent reports", () => {
  const message = (messageId, text) =>
    update("agent_message_chunk", { messageId, content: { type: "text", text } });
  const diff = (path, oldText?) => ({ type: "diff", path, oldText, newText: "x" });
  const at = (...paths) => paths.map((path) => ({ path }));

  test("messages with different ids stay apart", async () => {
    const chunks = [message("a", "Fir"), message("a", "st."), message("b", "Second.")];
    expect((await setUp(during(...chunks)).agent.run("hello")).text).toBe("First.\n\nSecond.");
  });

  test("each file that a call edits, deletes or moves is a file-change", async () => {
    const call = (toolCallId, fields) => [
      update("tool_call", { toolCallId, title: "files", status: "in_progress", ...fields }),
      update("tool_call_update", { toolCallId, status: "completed", content: [] }),
    ];
    const { agent, cwd } = setUp(
      during(
        ...call("1", { kind: "edit", content: [diff("a"), diff("b", "old"), diff("lost")] }),
        ...call("2", { kind: "delete", locations: at("c") }),
        ...call("3", { kind: "move", locations: at("d", "e") }),
      ),
    );
    for (const name of ["b", "lost"]) writeFileSync(join(cwd, name), "old");
    const changes = (await agent.run("hello")).events.filter(({ type }) => type === "file-change");
    expect(changes.map(({ kind, path }) => `${kind} ${path.slice(cwd.length + 1)}`)).toEqual([
      ...["added a", "modified b", "modified lost", "deleted c", "deleted d", "added e"],
    ]);
  });

  test.each([
    [{ kind: "edit", content: [diff("/ok"), diff("/secret")] }],
    [{ kind: "move", locations: at("/ok", "/secret") }],
    [{ kind: "delete", locations: at("/secret") }],
  ])("onPermission is asked about each path of %j", async (call) => {
    const { agent, answerTo } = setUp(during(question("q", call)), {});
    const onPermission = ({ input }) => (input.path === "/secret" ? "deny" : "allow");
    await agent.run("hello", { onPermission });
    expect(answerTo("q").result.outcome.optionId).toBe("reject_once");
  });

  test("a change of model reaches the result, and a notice is a warning", async () => {
    const configOptions = (current) => [select("llm", "model", current, ["small", "big"])];
    const { agent } = setUp({
      replies: {
        "session/new": { result: { sessionId: "s1", configOptions: configOptions("big") } },
      },
      ...during(
        update("config_option_update", { configOptions: configOptions("small") }),
        update("notice", { severity: "warning", title: "Big is busy" }),
        say("Done."),
      ),
    });
    const { model, events } = await agent.run("hello");
    expect(model).toBe("small");
    expect(events).toContainEqual({ type: "warning", message: "Big is busy" });
  });

  test.each([
    ["session/prompt", null],
    ["session/prompt", 99],
    ["session/new", null],
  ])("during %s, an error with the id %j ends the turn", async (method, id) => {
    const error = { code: -32700, message: "Unreadable line" };
    const { agent } = setUp({ before: { [method]: [{ id, error }] }, silentOn: method });
    await expect(agent.run("hello", { idleTimeoutMs: 5000 })).rejects.toThrow("Unreadable line");
  });
});

describe("the handshake", () => {
  const wantingSignIn = (...ids) => ({
    replies: {
      initialize: {
        result: { protocolVersion: 1, authMethods: ids.map((id) => ({ id, name: `By ${id}` })) },
      },
      authenticate: { result: {} },
      "session/new": [
        { error: { code: -32000, message: "Authentication required" } },
        { result: { sessionId: "s1" } },
      ],
    },
  });

  test.each([
    [["key"], "key", "key"],
    [["key", "token"], "token", "token"],
  ])("of the methods %j, with authMethod %j, signs in by %j", async (ids, authMethod, methodId) => {
    const { agent, sent } = setUp(wantingSignIn(...ids), undefined, { authMethod });
    expect((await agent.run("hello")).text).toBe("Done.");
    expect(sent("authenticate")).toEqual({ methodId });
  });

  test.each([
    [["web"], '"web" (By web)'],
    [["key", "token"], '"key" (By key), "token" (By token)'],
  ])("names the methods %j, and starts no login unasked", async (ids, listed) => {
    const { agent, sent } = setUp(wantingSignIn(...ids));
    await expect(agent.run("hello")).rejects.toMatchObject({
      reason: "auth",
      message: expect.stringContaining(listed),
    });
    expect(sent("authenticate")).toBeUndefined();
  });

  test("a reopened session does not keep an earlier turn's model", async () => {
    const configOptions = (current) => [select("llm", "model", current, ["small", "big"])];
    const { agent, sent } = setUp({
      replies: {
        ...offering({ loadSession: true, sessionCapabilities: { delete: {} } }),
        "session/load": { result: { configOptions: configOptions("big") } },
        "session/new": { result: { sessionId: "spare", configOptions: configOptions("small") } },
        "session/set_config_option": { result: { configOptions: configOptions("small") } },
      },
    });
    expect((await agent.run("hello", { resume: "s1" })).model).toBe("small");
    expect(sent("session/delete")).toEqual({ sessionId: "spare" });
  });

  test("an mcp server that cannot start fails the run", async () => {
    const mcp = { shop: { command: process.execPath, args: ["-e", ""] } };
    await expect(setUp({}).agent.run("hello", { mcp })).rejects.toThrow('"shop"');
  });

  test("refuses a server with a URL when the agent takes none", async () => {
    const run = setUp({}, {}).agent.run("hello", { mcp: { shop: { url: "http://127.0.0.1:1/" } } });
    await expect(run).rejects.toThrow("MCP servers with a URL");
  });

  test.each([
    [{ resume: "s1" }, "reopen a session"],
    [{ resume: "s1", forkSession: true }, "session/fork"],
    [{ model: "big" }, "choice of model"],
    [{ effort: "high" }, "choice of effort"],
    [{ attachments: ["a.png"] }, "images"],
  ])("refuses %j when the agent lacks it, before the prompt", async (options, words) => {
    const { agent, sent, cwd } = setUp({});
    writeFileSync(join(cwd, "a.png"), Buffer.from("\x89PNG\r\n\x1a\n", "latin1"));
    await expect(agent.run("hello", options)).rejects.toMatchObject({
      code: "UnsupportedCapability",
      message: expect.stringContaining(words),
    });
    expect(sent("session/prompt")).toBeUndefined();
  });

  test("a resumed turn has neither the history nor its cost", async () => {
    const { agent } = setUp({
      replies: { ...offering({ loadSession: true }), "session/load": { result: null } },
      before: { "session/load": [say("Old."), cost(2)], "session/prompt": [say("New."), cost(5)] },
    });
    const result = await agent.run("hello", { resume: "s1" });
    expect([result.text, result.usage]).toEqual(["New.", { costUsd: 3 }]);
  });

  test("an unknown session is reported as one", async () => {
    const error = { code: -32002, message: "Resource not found" };
    const { agent } = setUp({
      replies: { ...offering({ loadSession: true }), "session/load": { error } },
    });
    await expect(agent.run("hi", { resume: "x" })).rejects.toMatchObject({
      reason: "session-not-found",
    });
  });

  test("lists and selects models, and notices one that did not take", async () => {
    const configOptions = (current) => [select("llm", "model", current, ["small", "big"])];
    const { agent, sent } = setUp({
      replies: {
        "session/new": { result: { sessionId: "s1", configOptions: configOptions("small") } },
        "session/set_config_option": { result: { configOptions: configOptions("big") } },
      },
    });
    expect((await agent.models()).map(({ id }) => id)).toEqual(["small", "big"]);
    expect((await agent.run("hello", { model: "big" })).model).toBe("big");
    expect(sent("session/set_config_option")).toMatchObject({ configId: "llm", value: "big" });
    await expect(agent.run("hello", { model: "huge" })).rejects.toThrow("accepts: small, big");
  });

  test("selects a model on an agent with no config options", async () => {
    const { agent, sent } = setUp({
      replies: {
        "session/new": { result: { sessionId: "s1", models: { currentModelId: "small" } } },
        "session/set_model": { result: {} },
      },
    });
    expect((await agent.run("hello", { model: "big" })).model).toBe("big");
    expect(sent("session/set_model")).toEqual({ sessionId: "s1", modelId: "big" });
  });

  test("acp() names a missing field", () => {
    expect(() => acp({ id: "acme" })).toThrow('"command"');
  });
});

describe("a dialect", () => {
  test("has questions answered once and never for good", async () => {
    const { agent, answerTo } = setUp(
      during(
        question("yes", { kind: "execute", rawInput: { command: "ls" } }),
        question("no", { kind: "execute", title: "ls", rawInput: { command: "rm a" } }),
        question("read", { kind: "read" }),
        question("forever", { kind: "execute", rawInput: { command: "ls" } }, ["allow_always"]),
      ),
      { permit: ({ name }) => (name === "read" ? "allow" : undefined) },
    );
    const onPermission = ({ input }) => (input.command === "ls" ? "allow" : "deny");
    const { denied } = await agent.run("hello", { onPermission });
    const chosen = ["yes", "no", "read", "forever"].map(
      (id) => answerTo(id).result.outcome.optionId,
    );
    expect(chosen).toEqual(["allow_once", "reject_once", "allow_once", undefined]);
    expect(denied.map(({ callId }) => callId)).toEqual(["no", "forever"]);
  });

  test("serves reads, and adds to the session's parameters", async () => {
    const params = { sessionId: "s1", path: "a.txt", line: 2, limit: 1 };
    const { agent, cwd, sent, answerTo } = setUp(
      during({ id: "r", method: "fs/read_text_file", params }, say("Done.")),
      { servesReads: true, sessionParams: { _meta: { tools: ["read"] } } },
    );
    writeFileSync(join(cwd, "a.txt"), "one\r\ntwo\r\nthree");
    await agent.run("hello");
    expect(sent("initialize").clientCapabilities.fs.readTextFile).toBe(true);
    expect(sent("session/new")).toEqual({ cwd, mcpServers: [], _meta: { tools: ["read"] } });
    expect(answerTo("r").result).toEqual({ content: "two\r\n" });
  });

  test("finds an error in the text only when nothing follows it", async () => {
    const errorInText = (message) => (message.startsWith("Error:") ? { message } : undefined);
    const run = (...texts) =>
      setUp(during(...texts.map((text) => say(text))), { errorInText }).agent.run("hello");
    await expect(run("Error: 401")).rejects.toMatchObject({ partial: { text: "" } });
    expect((await run("Error: ", "a word.")).text).toBe("Error: a word.");
    expect((await run("It says ", "Error: 401")).text).toBe("It says Error: 401");
  });

  test("gets each turn's share of running totals", async () => {
    const reply = (inputTokens) => ({ result: { stopReason: "end_turn", usage: { inputTokens } } });
    const { agent } = setUp(
      { replies: { "session/prompt": [reply(100), reply(250)] } },
      { tokens: acpTokens, tokensSince: "session" },
    );
    const session = agent.session();
    const turns = [await session.run("One."), await session.run("Two.")];
    await session.close();
    expect(turns.map(({ usage }) => usage)).toEqual([{ inputTokens: 100 }, { inputTokens: 150 }]);
  });
});

describeRobustParser(
  acp({ id: "acp", command: "acp" }),
  [
    { id: 0, result: { protocolVersion: 1 } },
    { id: 1, result: { sessionId: "s1", configOptions: [select("m", "model", "a", ["a"])] } },
    update("tool_call", { toolCallId: "1", title: "sh", kind: "execute", status: "in_progress" }),
    question("1", { rawInput: { command: "ls" } }),
    update("tool_call_update", { toolCallId: "1", status: "completed", rawOutput: "a.ts" }),
    say("Done."),
    cost(1),
    { id: 2, result: { stopReason: "end_turn" } },
  ].map((message) => ({ jsonrpc: "2.0", ...message })),
);
