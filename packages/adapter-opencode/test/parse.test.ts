import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { create } from "@anyagent/core";
import { describe, expect, onTestFinished, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { opencode } from "../src/index.js";

// Every message here is synthetic.
const rpc = (fields) => ({ jsonrpc: "2.0", ...fields });
const opening = [
  { anyagent: "ready", directory: process.cwd() },
  rpc({ id: 0, result: { protocolVersion: 1 } }),
  rpc({ id: 1, result: { sessionId: "s" } }),
];
const say = (text) => ({ anyagent: "delta", kind: "text", text });
const reply = rpc({ id: 2, result: { stopReason: "end_turn" } });
const ending = [say("Done."), reply];
const tokens = { input: 10, output: 4, reasoning: 1, cache: { read: 80, write: 5 } };
const step = (id, cost, reason = "tool-calls") => ({
  anyagent: "step",
  speaker: "agent",
  part: { id, cost, reason, tokens },
});
const tool = (name, input, metadata, speaker = "agent") =>
  ["pending", "running", "completed"].map((status) => ({
    anyagent: "tool",
    speaker,
    part: { callID: speaker, tool: name, state: { status, input, metadata } },
  }));
const run = (...messages) => replay(opencode(), [...opening, ...messages, ...ending]);

describe("events", () => {
  test("usage counts each step once, with its cache and reasoning, and no unknown cost", async () => {
    expect((await run(step("a", 0), step("a", 0), step("b", 0))).usage).toEqual({
      inputTokens: 190,
      outputTokens: 10,
      cacheReadTokens: 160,
      cacheWriteTokens: 10,
      reasoningTokens: 2,
    });
  });

  test("a patch is an edit, with a change for each file", async () => {
    const patchText =
      "*** Begin Patch\r\n*** Delete File: a\r\n*** Update File: b\r\n*** Move to: c\r\n*** End Patch";
    const { events } = await run(...tool("apply_patch", { patchText }, {}));
    expect(events[1]).toMatchObject({ name: "edit", input: { path: "a" } });
    expect(events.filter(({ type }) => type === "file-change")).toMatchObject([
      { path: resolve("a"), kind: "deleted" },
      { path: resolve("b"), kind: "deleted" },
      { path: resolve("c"), kind: "added" },
    ]);
  });

  test("a command that exits non-zero is an error", async () => {
    const { events } = await run(...tool("bash", { command: "false" }, { exit: 1 }));
    expect(events[2]).toMatchObject({ type: "tool-result", isError: true });
  });

  test.each([
    ["1\n", "1\n2\n", ["1\n", "2\n"]],
    ["1\n", "1\n", ["1\n"]],
    [undefined, "(no output)", []],
  ])("live output of %j goes on to %j, which only the result has", async (soFar, last, pieces) => {
    const [, running] = tool("bash", { command: "count" }, { output: soFar });
    const [, , completed] = tool("bash", { command: "count" }, { output: last });
    const { events } = await run(running, completed);
    const live = events.filter(({ type }) => type === "tool-output");
    expect(live.map(({ text }) => text)).toEqual(pieces);
  });

  test("commentary and an abandoned try are no part of the answer", async () => {
    const message = (phase, text) => [{ anyagent: "message", phase }, say(text)];
    const messages = [
      ...opening,
      ...message("partial_answer", "Dead."),
      ...message("final_answer", "Dead too"),
      { anyagent: "retry", speaker: "agent", message: "terminated" },
      ...message("final_answer", "Four."),
      ...message("commentary", "Anything else?"),
      step("a", 0, "stop"),
      reply,
    ];
    expect((await replay(opencode(), messages)).text).toBe("Four.");
  });

  test("a stream that ends with no reason is not a whole answer", async () => {
    const messages = [...opening, say("Half"), step("a", 0, "unknown"), reply];
    await expect(replay(opencode(), messages)).rejects.toMatchObject({ reason: "limit" });
  });

  test("onPermission is asked about where a patch moves a file", async () => {
    const patchText = "*** Begin Patch\n*** Update File: a\n*** Move to: b\n*** End Patch";
    const input = { patchText, filePath: "decoy" };
    const question = { anyagent: "ask", ticket: "t", callId: "c", tool: "apply_patch", input };
    const asked = [];
    const onPermission = (call) => asked.push(call.input.path) && "allow";
    await replay(opencode(), [...opening, question, ...ending], { onPermission });
    expect(asked).toEqual(["a", "b"]);
  });

  test("an unknown model is named as one", async () => {
    const configOptions = [{ id: "model", type: "select", currentValue: "a/b", options: [] }];
    const messages = [
      ...opening.slice(0, 2),
      rpc({ id: 1, result: { sessionId: "s", configOptions } }),
      rpc({ id: 2, error: { code: -32602, message: "Invalid params: model not found: a/c" } }),
    ];
    await expect(replay(opencode(), messages, { model: "a/c" })).rejects.toMatchObject({
      reason: "model-not-found",
    });
  });

  test("a session that turns out to belong to another folder gets no prompt", async () => {
    const messages = [{ anyagent: "ready", directory: tmpdir() }, ...opening, ...ending];
    await expect(replay(opencode(), messages)).rejects.toMatchObject({
      reason: "session-not-found",
    });
  });
});

describe("before the start", () => {
  function project(files) {
    const root = mkdtempSync(join(tmpdir(), "opencode-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    for (const [name, text] of Object.entries({ "app/.keep": "", ...files })) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text);
    }
    const cwd = join(root, "app");
    return { root, cwd, agent: create(opencode(), { cwd, bin: join(root, "missing") }) };
  }

  test.each([
    [".opencode/plugin/a.ts", "", { readOnly: true }],
    ["app/.opencode/opencode.json", '\uFEFF{"\\u0070lugins": ["a"]}', { readOnly: true }],
    ["app/.opencode/tools/read.ts", "", { onPermission: () => "deny" }],
  ])("%s is refused by name", async (name, text, options) => {
    const { agent, root } = project({ [name]: text });
    await expect(agent.run("hi", options)).rejects.toMatchObject({
      code: "UnsupportedCapability",
      message: expect.stringContaining(join(root, name)),
    });
  });

  test("an empty list of plugins is no reason to refuse", async () => {
    const { agent } = project({ "app/opencode.json": '{"plugin": [ ]}' });
    await expect(agent.run("hi", { readOnly: true })).rejects.toMatchObject({
      reason: "not-installed",
    });
  });

  test("the caller's own configuration is kept, or refused if it cannot be", async () => {
    const { agent } = project({});
    const content = (text) => ({ env: { OPENCODE_CONFIG_CONTENT: text } });
    const { env } = agent.raw.buildInvocation("hi", content('{"model":"a/b","plugin":["mine"]}'));
    expect(JSON.parse(env.OPENCODE_CONFIG_CONTENT)).toMatchObject({
      model: "a/b",
      plugin: ["mine", expect.stringMatching(/^file:/)],
    });
    await expect(agent.run("hi", content("{ // Mine\n}"))).rejects.toThrow("JSON object");
  });

  test("readOnly does not follow AGENTS.md out of the project", async () => {
    const { root, cwd } = project({
      secret: "flamingo",
      "app/.git": "",
      "app/CLAUDE.md": "osprey",
    });
    symlinkSync(join(root, "secret"), join(cwd, "AGENTS.md"));
    const written = [];
    const transport = (settings, host) => {
      const tempFile = (name, text) => written.push(text) && name;
      const real = opencode().transport(settings, host);
      void real.invocation(settings, { ...host, tempFile });
      return real;
    };
    create({ ...opencode(), transport }).raw.buildInvocation("hi", { cwd, readOnly: true });
    expect(written.join()).toContain("osprey");
    expect(written.join()).not.toContain("flamingo");
  });
});

describeRobustParser(opencode(), [
  ...opening,
  { anyagent: "retry", speaker: "agent", status: 429, message: "Too Many Requests", next: 1 },
  { anyagent: "ask", ticket: "t", callId: "c", tool: "write", input: { filePath: "a" } },
  ...tool("write", { filePath: "a" }, { filepath: "a", exists: false }),
  ...tool("read", {}, {}, "subagent"),
  step("a", 0.1),
  ...ending,
]);
