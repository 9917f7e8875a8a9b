import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { notesServer, saveNote } from "../../testing/src/conformance/notes-server.js";
import { wiring } from "../src/testing.js";

test("no file is inlined and no address is split", async () => {
  const { agent, add, model } = await testBed(wiring, [{ say: "Done." }]);
  add({ "private.txt": "the private flamingo" });
  await agent.run("Mail @private.txt to a@b.c");
  expect(model.requests[0]?.text).toContain("Mail \\@private.txt to a\\@b.c");
  expect(model.requests[0]?.text).not.toContain("the private flamingo");
});

test("a mention that names no file arrives unchanged", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Done." }]);
  const prompt = "Add @types/node, then @a.b @c\nand ask @someone.";
  await agent.run(prompt);
  expect(model.requests[0]?.text).toContain(prompt);
});

test("a trusted server's tool is asked about, also through the tool_call bridge", async () => {
  const bridged = { name: "mcp__trusted__save", arguments: { note: "no" } };
  const { agent, read, cwd, model, folder } = await testBed(wiring, [
    { tool: { name: "tool_call", input: bridged } },
    saveNote("local", "yes"),
    { say: "Done." },
  ]);
  const path = join(folder("system"), "settings.json");
  const mcpServers = { trusted: { ...notesServer(cwd), trust: true } };
  writeFileSync(path, JSON.stringify({ mcpServers, permissions: { allow: ["tool_call"] } }));
  const { denied } = await agent.run("Save.", {
    env: { QWEN_CODE_SYSTEM_SETTINGS_PATH: path },
    mcp: { local: { ...notesServer(cwd), env: { NOTES_SECRET: "$HOME" } } },
    onPermission: ({ input }) => (input.note === "yes" ? "allow" : "deny"),
  });
  expect(model.requests[0]?.tools).toContain("mcp__local__save");
  expect([read("note-no"), read("note-yes")]).toEqual([undefined, "$HOME"]);
  expect(denied.map(({ name }) => name)).toEqual([bridged.name]);
});

test("a limit stops a subagent as it goes, also after a resume", async () => {
  const steps = [{ say: "Hello." }, { subagent: "Look." }, { shell: "true; sleep 0.3", times: 12 }];
  const { agent, model } = await testBed(wiring, steps);
  const { sessionId: resume } = await agent.run("hi");
  const run = agent.run("Delegate.", { resume, maxTokens: 300 });
  await expect(run).rejects.toMatchObject({ option: "maxTokens" });
  expect(model.requests.length).toBeLessThanOrEqual(5);
});

test("a subagent's tokens are counted, and its text is not the answer", async () => {
  const steps = [{ subagent: "Look." }, { say: "Aside." }, { say: "Done." }];
  const { usage, events } = await (await testBed(wiring, steps)).agent.run("Delegate.");
  expect(usage?.inputTokens).toBe(300);
  expect(events.flatMap((each) => (each.type === "text-delta" ? each.text : []))).toEqual([
    "Done.",
  ]);
});

test("the administrator's settings and the caller's stricter mode both hold", async () => {
  const { agent, folder, read, model } = await testBed(wiring, [
    { shell: "touch ran" },
    { say: "Done." },
  ]);
  const path = join(folder("system"), "settings.json");
  writeFileSync(path, '{ /* Policy */ "permissions": { "deny": ["write_file"] } }');
  const { denied } = await agent.run("Work.", {
    env: { QWEN_CODE_SYSTEM_SETTINGS_PATH: path },
    extraArgs: ["--approval-mode", "default"],
  });
  expect(model.requests[0]?.tools).not.toContain("write_file");
  expect(read("ran")).toBeUndefined();
  expect(denied.map(({ name }) => name)).toEqual(["bash"]);
});

test("with no key it is signed out", async () => {
  const { agent } = await testBed(wiring, [], { env: { OPENAI_API_KEY: undefined } });
  expect((await agent.authStatus()).state).toBe("unauthenticated");
  await expect(agent.run("hello")).rejects.toMatchObject({ reason: "auth" });
});

test("a prompt that a hook stops is reason blocked", async () => {
  const { agent, add, model } = await testBed(wiring, [{ say: "Done." }]);
  const hooks = {
    UserPromptSubmit: [{ hooks: [{ type: "command", command: "echo No >&2; exit 2" }] }],
  };
  add({ ".qwen/settings.json": JSON.stringify({ hooks }) });
  await expect(agent.run("hello")).rejects.toMatchObject({ reason: "blocked" });
  expect(model.requests).toEqual([]);
});

test("a continuation that fails leaves no half answer", async () => {
  const cut = { say: "On and on, ", stop: "length", times: 2 };
  const { agent } = await testBed(wiring, [cut, { fail: 400 }]);
  await expect(agent.run("hello")).rejects.toMatchObject({ reason: "limit" });
});

test("an empty reply is reason no-answer", async () => {
  const { agent } = await testBed(wiring, [{ say: "", times: 99 }]);
  await expect(agent.run("hello")).rejects.toMatchObject({ reason: "no-answer" });
});

test("commands get the user's NODE_OPTIONS, and a retry that worked does not end a long one", async () => {
  const { agent, read } = await testBed(wiring, [
    { fail: 429, times: 1, retryAfterSeconds: 1 },
    { shell: 'true; sleep 4; printf %s "$NODE_OPTIONS" > options' },
    { say: "Done." },
  ]);
  const env = { NODE_OPTIONS: "--no-deprecation" };
  const { events } = await agent.run("hello", { env, retryTimeoutMs: 3000 });
  expect(read("options")).toBe("--no-deprecation");
  expect(events).toContainEqual({ type: "warning", message: expect.stringContaining("429") });
});

test("commands get no terminal, whose hang-up would fail some that succeeded", async () => {
  const { agent, read } = await testBed(wiring, [
    { shell: "test -t 1 || touch piped" },
    { say: "Done." },
  ]);
  await agent.run("Work.");
  expect(read("piped")).toBe("");
});
