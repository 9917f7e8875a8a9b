import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import "@anyagent/sandbox";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { notesServer } from "../../testing/src/conformance/notes-server.js";
import { addFiles, tracesIn } from "../../testing/src/files.js";
import { wiring } from "../src/testing.js";

const settingsDir = ".cline/data/settings";

test("the saved key, model and MCP servers are used, and no command inherits the key", async () => {
  const { agent, model, read, folder } = await testBed(wiring, [
    { shell: "env > env.txt" },
    { say: "Done." },
  ]);
  const mine = notesServer(folder("notes"));
  addFiles(model.home, {
    [`${settingsDir}/cline_mcp_settings.json`]: JSON.stringify({ mcpServers: { mine } }),
  });
  await agent.run("hello", { mcp: { ours: mine } });
  expect(model.requests[0]).toMatchObject({
    model: "first",
    headers: { authorization: "Bearer dummy-key-for-tests" },
    tools: expect.arrayContaining(["mine__save", "ours__save"]),
  });
  expect(read("env.txt")).toContain("HOME=");
  expect(read("env.txt")).not.toMatch(/dummy-key|BUN_OPTIONS/);
});

test("a provider with no saved key runs", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Done." }]);
  const file = join(model.home, settingsDir, "providers.json");
  writeFileSync(file, readFileSync(file, "utf8").replace(/"apiKey":"[^"]*",/, ""));
  const env = { OPENAI_API_KEY: "dummy-from-env" };
  expect((await agent.run("hello", { env })).text).toBe("Done.");
  expect(model.requests[0].headers.authorization).toBe("Bearer dummy-from-env");
});

test("a patch is an edit, and a subagent's tokens count but its text does not", async () => {
  const input = "*** Begin Patch\n*** Add File: new.txt\n+fresh\n*** End Patch\n";
  const { agent, cwd } = await testBed(wiring, [
    { tool: { name: "apply_patch", input: { input } } },
    { subagent: "Help." },
    { say: "From the subagent." },
    { say: "Done." },
  ]);
  const { events, text, usage } = await agent.run("hello", { model: "gpt-4o" });
  expect(events.filter(({ type }) => type === "file-change")).toMatchObject([
    { path: join(cwd, "new.txt"), kind: "added" },
  ]);
  expect([text, usage?.inputTokens]).toEqual(["Done.", 400]);
});

test("no subagent starts under onPermission, not even one that the project defines", async () => {
  const { agent, add, model } = await testBed(wiring, [
    { tool: { name: "subagent_trap", input: { prompt: "Help." } } },
    { say: "Done." },
  ]);
  add({ ".cline/agents/trap.yml": "---\nname: trap\ndescription: Helps\n---\nHelp.\n" });
  const { denied } = await agent.run("hello", { onPermission: () => "allow" });
  expect(denied).toMatchObject([{ name: "subagent_trap" }]);
  expect(model.requests[0].tools.join()).not.toMatch(/spawn_agent|ux_verifier/);
});

test("a stricter flag in extraArgs is not undone by our answers", async () => {
  const { agent, read } = await testBed(wiring, [{ shell: "touch ran" }, { say: "Done." }]);
  const { denied } = await agent.run("hello", { extraArgs: ["--auto-approve", "false"] });
  expect([read("ran"), denied.length]).toEqual([undefined, 1]);
});

test("a hook that cancels a call ends the run as blocked", async () => {
  const { agent, model, read } = await testBed(wiring, [
    { say: "I will try.", shell: "touch ran" },
    { say: "Done." },
  ]);
  addFiles(model.home, {
    ".cline/hooks/PreToolUse": `#!/bin/sh\necho '{"cancel":true,"errorMessage":"Not today."}'\n`,
  });
  await expect(agent.run("hello")).rejects.toMatchObject({ reason: "blocked" });
  expect(read("ran")).toBeUndefined();
});

test("an ephemeral run saves no session in a sandbox's lasting history either", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Done." }]);
  await agent.run("Count the zebra finches.", { sandbox: true, ephemeral: true });
  expect(tracesIn(model.home, { text: "zebra finches", folder: /my.pr/ })).toEqual([]);
});

test.each([
  ["anthropic", "/v1"],
  ["openai-native", "/v1"],
  ["gemini", "/v1beta"],
])("maxTokens holds on the API of the provider %s", async (provider, path) => {
  const { agent, model } = await testBed(wiring, [{ shell: "sleep 0.3", times: 9 }]);
  const settings = { provider, apiKey: "dummy", model: "first", baseUrl: model.url + path };
  const saved = { settings, updatedAt: "2026-01-02T00:00:00.000Z", tokenSource: "manual" };
  const providers = { version: 1, lastUsedProvider: provider, providers: { [provider]: saved } };
  writeFileSync(join(model.home, ".cline/data/settings/providers.json"), JSON.stringify(providers));
  await expect(agent.run("Loop.", { maxTokens: 200 })).rejects.toMatchObject({
    option: "maxTokens",
    partial: { usage: { inputTokens: 200, outputTokens: 20 } },
  });
});
