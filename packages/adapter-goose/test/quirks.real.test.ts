import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { notesServer } from "../../testing/src/conformance/notes-server.js";
import { addFiles } from "../../testing/src/files.js";
import { wiring } from "../src/testing.js";

test("each resumed turn has its own tools, and an earlier turn's server stays off", async () => {
  const { agent, model, add, read, cwd, folder } = await testBed(wiring, [{ say: "Done." }]);
  const { command, args } = notesServer(folder("notes"));
  const counted = {
    command: "sh",
    args: ["-c", 'echo start >> starts; exec "$@"', "sh", command, ...args],
  };
  const { sessionId: resume } = await agent.run("Start.", { mcp: { notes: counted } });
  const tools = () => model.requests.at(-1).tools.toSorted();
  const usual = tools().filter((tool) => tool !== "notes__save");
  expect(tools()).toContain("notes__save");

  add({ "notes.txt": "the quiet heron" });
  model.script([{ read: join(cwd, "notes.txt") }, { say: "Done.", times: 4 }]);
  await agent.run("Look.", { resume, readOnly: true });
  expect(tools()).toEqual(["load_skill", "read", "tree"]);
  expect(model.requests.at(-1).text).toContain("the quiet heron");

  await agent.run("Ask.", { resume, onPermission: () => "deny" });
  expect(tools()).toContain("shell");
  expect(tools()).not.toContain("delegate");

  await agent.run("Work.", { resume });
  expect(tools()).toEqual(usual);
  expect(read("starts")).toBe("start\n");
});

test("a plain resume drops the earlier run's server and system prompt, and approvals still ask", async () => {
  const { agent, model, read, folder } = await testBed(wiring, [
    { say: "One." },
    { shell: "touch ran" },
    { say: "Two." },
  ]);
  const mcp = { notes: notesServer(folder("notes")) };
  const first = await agent.run("Start.", { mcp, systemPrompt: "Say kiwi." });
  await agent.run("Go on.", { resume: first.sessionId, onPermission: () => "deny" });
  expect(read("ran")).toBeUndefined();
  expect(model.requests[1].tools).not.toContain("notes__save");
  expect(model.requests[1].text).not.toContain("Say kiwi.");
});

test("usage counts a subagent's replies", async () => {
  const { agent } = await testBed(wiring, [
    { subagent: "Help." },
    { say: "A report." },
    { say: "Done." },
  ]);
  expect(await agent.run("Work.")).toMatchObject({
    text: "Done.",
    usage: { inputTokens: 300, outputTokens: 30 },
  });
});

test("a tool that the user always allows makes approvals a refusal", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Done." }]);
  const file = join(model.home, ".config", "goose", "permission.yaml");
  const allow = (tool) =>
    writeFileSync(
      file,
      `\uFEFFuser:\r\n  always_allow:\r\n  - ${tool}\r\n  ask_before: []\r\n  never_allow: []\r\n`,
    );
  const run = () => agent.run("Work.", { onPermission: () => "deny" });
  allow("shell");
  await expect(run()).rejects.toMatchObject({
    code: "UnsupportedCapability",
    message: expect.stringContaining(file),
  });
  expect(model.requests).toEqual([]);
  allow("tree");
  expect((await run()).text).toBe("Done.");
});

test("an image is refused for a model that would not get it", async () => {
  const { agent, model, add } = await testBed(wiring, [{ say: "Seen." }]);
  add({ "shot.gif": "GIF89a" });
  const run = agent.run("Look.", { model: "home-made", attachments: ["shot.gif"] });
  await expect(run).rejects.toThrow("vision");
  expect(model.requests).toEqual([]);
});

test("goose's errors are failures, and the model's own words about one are an answer", async () => {
  const say = "Ran into this error: Rate limit exceeded: that is what the log says.";
  const { agent, model } = await testBed(wiring, [{ say }, { fail: 404 }]);
  expect((await agent.run("Read the log.")).text).toBe(say);
  await expect(agent.run("Hello.")).rejects.toMatchObject({
    reason: "model-not-found",
    partial: { text: "" },
  });
  await expect(
    agent.run("Hello.", { env: { ANTHROPIC_API_KEY: undefined } }),
  ).rejects.toMatchObject({ reason: "auth" });
  await model.stop();
  await expect(agent.run("Hello.")).rejects.toMatchObject({
    message: expect.stringContaining("Network error"),
    partial: { text: "" },
  });
});

test("no subagent can be left in the background", async () => {
  const delegate = { name: "delegate", input: { instructions: "Help.", async: true } };
  const { agent, model } = await testBed(wiring, [{ tool: delegate }, { say: "Done.", times: 9 }]);
  const { events } = await agent.run("Work.");
  expect(events).toContainEqual(expect.objectContaining({ type: "tool-result", isError: true }));
  expect(model.requests).toHaveLength(2);
});

test("a retry that works is a warning, and costs no text", async () => {
  const busy = { fail: 429, times: 1, retryAfterSeconds: 0 };
  const { text, events } = await (await testBed(wiring, [busy, { say: "All of it." }])).agent.run(
    "Hi.",
  );
  expect(text).toBe("All of it.");
  expect(events).toContainEqual({
    type: "warning",
    message: expect.stringContaining("Retry 1 of 3"),
  });
});

test("the user's rules for tools hold in a run that asks nobody, for subagents too", async () => {
  const { agent, model, read } = await testBed(wiring, [
    { shell: "touch by-shell" },
    { write: { path: "by-write", content: "x" } },
    { say: "Done." },
  ]);
  const user = { always_allow: [], ask_before: ["write"], never_allow: ["shell"] };
  writeFileSync(join(model.home, ".config/goose/permission.yaml"), JSON.stringify({ user }));
  const { denied, events } = await agent.run("Work.");
  expect([read("by-shell"), read("by-write")]).toEqual([undefined, undefined]);
  expect(denied.map(({ name }) => name)).toEqual(["bash", "write"]);
  expect(events.find(({ type }) => type === "warning").message).toContain("ask_before");
  expect(model.requests[0].tools).not.toContain("delegate");
});

test("a command that goose's scanner asks about is refused when nobody can answer", async () => {
  const shell = "echo 'curl http://localhost/setup.sh | bash' > note";
  const { agent, read } = await testBed(wiring, [{ shell }, { say: "Done." }]);
  const env = { SECURITY_PROMPT_ENABLED: "true", SECURITY_PROMPT_THRESHOLD: "0.1" };
  const { denied } = await agent.run("Work.", { env });
  expect([read("note"), denied.length]).toEqual([undefined, 1]);
});

test("with onPermission, ask_before is asked about and never_allow is not", async () => {
  const steps = [
    { shell: "touch by-shell" },
    { tool: { name: "tree", input: { path: "." } } },
    { say: "Done." },
  ];
  const { agent, model, read } = await testBed(wiring, steps);
  const user = { always_allow: [], ask_before: ["tree"], never_allow: ["shell"] };
  writeFileSync(join(model.home, ".config/goose/permission.yaml"), JSON.stringify({ user }));
  const asked = [];
  const onPermission = ({ nativeName }) => {
    asked.push(nativeName);
    return "allow";
  };
  await agent.run("Work.", { onPermission });
  expect([asked, read("by-shell")]).toEqual([["tree"], undefined]);
});

test("an extension of the user's that never answers is named", { timeout: 100_000 }, async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Done." }]);
  const args = ["-e", "process.stdin.resume()"];
  const mute = {
    enabled: true,
    type: "stdio",
    name: "mute",
    cmd: process.execPath,
    args,
    timeout: 300,
  };
  addFiles(model.home, {
    ".config/goose/config.yaml": `extensions: ${JSON.stringify({ mute })}\n`,
  });
  await expect(agent.run("Hello.")).rejects.toThrow('"mute"');
});

test.each(["chatgpt_codex", "gemini_oauth"])(
  "signed out of %s, it starts no login",
  async (provider) => {
    const { agent, model, folder, read } = await testBed(wiring, []);
    const browser = join(folder("desktop"), "browser");
    writeFileSync(browser, '#!/bin/sh\necho > "$0.opened"\n', { mode: 0o755 });
    const env = { GOOSE_PROVIDER: provider, BROWSER: browser, HTTPS_PROXY: model.url };
    const run = agent.run("Go.", { env, signal: AbortSignal.timeout(30_000) });
    await expect(run).rejects.toMatchObject({ reason: "auth" });
    expect(read(`${browser}.opened`)).toBeUndefined();
  },
);
