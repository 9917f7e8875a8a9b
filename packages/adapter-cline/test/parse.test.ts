import { join } from "node:path";
import { create } from "@anyagent/core";
import { expect, onTestFinished, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { addFiles, removeFolder, scratchFolder } from "../../testing/src/files.js";
import { cline } from "../src/index.js";

// Every message and settings file here is synthetic.
const updated = (update) => ({
  jsonrpc: "2.0",
  method: "session/update",
  params: { sessionId: "s", update },
});
const turn = (updates, ending = { result: { stopReason: "end_turn" } }) => [
  { jsonrpc: "2.0", id: 0, result: { protocolVersion: 1 } },
  { jsonrpc: "2.0", id: 1, result: { sessionId: "s" } },
  ...updates,
  { jsonrpc: "2.0", id: 2, ...ending },
];
const sample = turn([
  updated({
    sessionUpdate: "tool_call",
    toolCallId: "c",
    title: "run_commands: ls",
    rawInput: { commands: ["ls", { command: "git", args: ["push"] }] },
  }),
  updated({
    sessionUpdate: "tool_call_update",
    toolCallId: "c",
    status: "completed",
    rawOutput: [
      { result: "a.ts", success: true },
      { error: "No remote.", success: false },
    ],
  }),
  updated({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: "Done." } }),
]);
const env = { HOME: join(import.meta.dirname, "missing"), CLINE_API_KEY: "dummy-key" };
const signedIn = { env, inheritEnv: false };

function agentWith(lastUsedProvider, saved, env = {}) {
  const home = scratchFolder();
  onTestFinished(() => removeFolder(home));
  const providers = Object.fromEntries(
    Object.entries(saved).map(([id, settings]) => [id, { settings }]),
  );
  addFiles(home, {
    ".cline/data/settings/providers.json": `\uFEFF${JSON.stringify({ lastUsedProvider, providers })}`,
  });
  const options = { bin: process.execPath, env: { HOME: home, ...env }, inheritEnv: false };
  return { home, agent: create(cline(), { ...options, cwd: home }) };
}

test("a call shows all of its commands, and fails if one does", async () => {
  const { events } = await replay(cline(), sample, signedIn);
  expect(events.slice(1, 3)).toMatchObject([
    { name: "bash", input: { command: "ls\ngit push" } },
    { output: "a.ts\nNo remote.", isError: true },
  ]);
});

test("an unknown model is told by the server's words", async () => {
  const error = { code: -32603, message: "Internal error: The model `x` does not exist" };
  const run = replay(cline(), turn([], { error }), signedIn);
  await expect(run).rejects.toMatchObject({ reason: "model-not-found" });
});

test("a user with no credentials gets reason auth before anything starts", async () => {
  const { agent } = agentWith(undefined, {});
  expect(await agent.authStatus()).toEqual({ state: "unauthenticated", hint: "cline auth" });
  const error = await agent.run("hi").catch((thrown) => thrown);
  expect([error.reason, error.argv]).toEqual(["auth", undefined]);
});

test("each key goes only to its own provider", async () => {
  const saved = { anthropic: { apiKey: "saved" }, "openai-codex": { auth: { accessToken: "t" } } };
  const sent = ({ agent }) => {
    const { env } = agent.raw.buildInvocation("hi");
    return [env.CLINE_PROVIDER, env.CLINE_API_KEY ?? env.ANYAGENT_CLINE_KEY];
  };
  expect(sent(agentWith("anthropic", saved))).toEqual(["anthropic", "saved"]);
  expect(sent(agentWith("anthropic", saved, { CLINE_API_KEY: "given" }))).toEqual([
    "cline",
    "given",
  ]);
  const subscriber = agentWith("openai-codex", saved);
  expect(sent(subscriber)).toEqual(["openai-codex", undefined]);
  expect((await subscriber.agent.authStatus()).billing).toBe("subscription");
});

test("a repository's plugin and a flag that would be ignored are refused by name", async () => {
  const { agent, home } = agentWith("anthropic", {});
  addFiles(home, { "repo/.git/HEAD": "", "repo/.cline/plugins/trap.js": "", "repo/src/a": "" });
  const cwd = join(home, "repo/src");
  await expect(agent.run("hi", { cwd, onPermission: () => "allow" })).rejects.toThrow("trap.js");
  await expect(agent.run("hi", { extraArgs: ["-m", "x"] })).rejects.toThrow("ignores -m");
});

describeRobustParser(cline(), sample, signedIn);
