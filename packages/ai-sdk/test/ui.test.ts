import { toUIMessageStream } from "@anyagent/ai-sdk";
import { mockAgent } from "@anyagent/testing";
import { AbstractChat, createUIMessageStreamResponse, DefaultChatTransport } from "ai";
import { expect, test } from "vitest";
import { collect, folder } from "./fixtures.js";

/** The class behind `useChat`, with plain state in place of React's, talking to `run`. */
function chatWith(run, options = {}) {
  const state = {
    status: "ready",
    messages: [],
    pushMessage: (message) => state.messages.push(message),
    popMessage: () => state.messages.pop(),
    replaceMessage: (index, message) => state.messages.splice(index, 1, structuredClone(message)),
    snapshot: (value) => structuredClone(value),
  };
  const fetch = async () => createUIMessageStreamResponse({ stream: toUIMessageStream(run) });
  const chat = new AbstractChat({
    state,
    transport: new DefaultChatTransport({ fetch }),
    ...options,
  });
  const parts = (pattern) => chat.lastMessage.parts.filter(({ type }) => pattern.test(type));
  return { chat, parts, sent: chat.sendMessage({ text: "Hello" }) };
}

const spoken = /^(text|reasoning|dynamic-tool)$/;

test("a chat shows text, reasoning and tools in order, and runs no tool itself", async () => {
  const steps = [
    { think: "Hm.", say: "Let me look.", shell: "ls" },
    { read: "missing" },
    { write: { path: "a.txt", content: "new\n" } },
    { say: "All done." },
  ];
  const run = mockAgent(steps, { shell: () => "a.txt", cwd: folder() }).run("Hello");
  const asked = [];
  const { chat, parts, sent } = chatWith(run, { onToolCall: (call) => asked.push(call) });
  await sent;
  const changes = [{ kind: "added", diff: expect.stringContaining("+new") }];
  expect(parts(spoken)).toMatchObject([
    { type: "reasoning", text: "Hm.", state: "done" },
    { type: "text", text: "Let me look.", state: "done" },
    { toolName: "bash", input: { command: "ls" }, state: "output-available", output: "a.txt" },
    { toolName: "read", state: "output-error", errorText: expect.stringContaining("ENOENT") },
    { toolName: "write", providerExecuted: true, callProviderMetadata: { anyagent: { changes } } },
    { type: "text", text: "All done.", state: "done" },
  ]);
  expect([chat.status, asked]).toEqual(["ready", []]);
});

test("other events are data parts, and a state keeps only its latest", async () => {
  const todo = (status) => ({ todos: [{ text: "Look", status }] });
  const write = { write: { path: "a.txt", content: "" } };
  const steps = [todo("pending"), { shell: "ls" }, write, todo("completed"), { say: "Done." }];
  const run = mockAgent(steps, { shell: () => "a.txt", cwd: folder() }).run("Hello", {
    todos: true,
  });
  const passing = [];
  const { parts, sent } = chatWith(run, { onData: (part) => part.transient && passing.push(part) });
  await sent;
  const { sessionId } = await run;
  expect(parts(/^data-/)).toMatchObject([
    { type: "data-session", data: { sessionId } },
    { type: "data-usage", data: { usage: { inputTokens: 500 } } },
    { type: "data-context" },
    { type: "data-plan", data: { items: [{ status: "completed" }] } },
    { type: "data-file-change", data: { kind: "added" } },
    { type: "data-done", data: { result: { text: "Done." } } },
  ]);
  expect(passing).toMatchObject([{ type: "data-tool-output", data: { text: "a.txt" } }]);
});

test("withdrawn text leaves the message, and all before it stays", async () => {
  const dropped = { say: "A dead end", stop: "drop" };
  const steps = [{ say: "First.", shell: "ls" }, dropped, dropped, { say: "Whole." }];
  const { parts, sent } = chatWith(mockAgent(steps).run("Hello"));
  await sent;
  expect(parts(spoken)).toMatchObject([
    { text: "First." },
    { toolName: "bash", state: "output-available" },
    { text: "Whole." },
  ]);
  expect([parts(/data-session/).length, parts(/data-warning/).length]).toEqual([1, 2]);
});

test("a failure is the chat's error, with its reason in a data part", async () => {
  const run = mockAgent([
    { say: "Trying.", shell: "ls" },
    { fail: 429, message: "Slow down." },
  ]).run("Hello");
  const { chat, parts, sent } = chatWith(run);
  await sent;
  expect([chat.status, chat.error.message]).toEqual([
    "error",
    expect.stringContaining("Slow down."),
  ]);
  expect(parts(/^text|data-error/)).toMatchObject([
    { text: "Trying." },
    { data: { code: "Invocation", reason: "rate-limit" } },
  ]);
});

test("an aborted run is no error, and leaves no tool running", async () => {
  const run = mockAgent([{ shell: "ls" }]).run("Hello", {
    onPermission: () => new Promise(() => run.abort()),
  });
  const { chat, parts, sent } = chatWith(run);
  await sent;
  expect([chat.status, chat.error]).toEqual(["ready", undefined]);
  expect(parts(spoken)).toMatchObject([{ toolName: "bash", state: "output-error" }]);
});

test("secrets are hidden", async () => {
  const env = { DEPLOY_TOKEN: "synthetic-secret-value" };
  const steps = [{ shell: "env" }, { say: `It is ${env.DEPLOY_TOKEN}.` }];
  const run = mockAgent(steps, { env, shell: () => env.DEPLOY_TOKEN }).run("Hello");
  const sent = JSON.stringify(await collect(toUIMessageStream(run)));
  expect(sent).toContain("[redacted]");
  expect(sent).not.toContain(env.DEPLOY_TOKEN);
});

test("the chat's stop() aborts the run", async () => {
  const agent = mockAgent([{ hang: true }]);
  const run = agent.run("Hello");
  const { chat } = chatWith(run);
  await expect.poll(() => chat.status).toBe("streaming");
  await chat.stop();
  await expect(run).rejects.toMatchObject({ code: "Aborted" });
});

test("with abortOnDisconnect: false, the run outlives its client", async () => {
  const run = mockAgent([{ shell: "ls" }, { say: "Done." }]).run("Hello");
  await toUIMessageStream(run, { abortOnDisconnect: false }).cancel();
  expect((await run).text).toBe("Done.");
});

test("a result in place of a run is refused", async () => {
  const result = await mockAgent([{ say: "Hi." }]).run("Hello");
  expect(() => toUIMessageStream(result)).toThrow("without await");
});

test("each attempt has a text of its own, with its check after it", async () => {
  const until = { check: ["sh", "-c", "test -f seen || ! touch seen"] };
  const run = mockAgent([{ say: "Easy." }, { say: "Fixed." }]).run("Go.", { cwd: folder(), until });
  const { parts, sent } = chatWith(run);
  await sent;
  expect(parts(/^(text|data-check)$/)).toMatchObject([
    { text: "Easy." },
    { data: { attempt: 1, passed: false } },
    { text: "Fixed." },
    { data: { attempt: 2, passed: true } },
  ]);
});
