import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { create } from "@anyagent/core";
import { expect, onTestFinished, test } from "vitest";
import { describeRobustParser, replay } from "../../../test/parser-properties.js";
import { hostFor } from "../../core/src/engine/connection/host.js";
import { CliContext } from "../../core/src/engine/process/cli-context.js";
import { policyFor } from "../src/approvals.js";
import { policyErrors } from "../src/failures.js";
import { geminiCli } from "../src/index.js";
import { contextFiles } from "../src/settings.js";

// Every message here is synthetic.
const updated = (update) => ({
  jsonrpc: "2.0",
  method: "session/update",
  params: { sessionId: "s", update },
});
const say = (text) =>
  updated({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
const restart = updated({
  sessionUpdate: "agent_thought_chunk",
  content: { type: "text", text: "_[Stream interrupted. Retrying response...]_" },
  _meta: { retry: true },
});
const called = (toolCallId, title) =>
  updated({ sessionUpdate: "tool_call", toolCallId, title, status: "completed" });
const usage = { inputTokens: 100, outputTokens: 10, cachedReadTokens: 80, thoughtTokens: 5 };
const turn = (updates, ending = { result: { stopReason: "end_turn", usage } }) => [
  { jsonrpc: "2.0", id: 0, result: { protocolVersion: 1 } },
  { jsonrpc: "2.0", id: 1, result: { sessionId: "s" } },
  ...updates,
  { jsonrpc: "2.0", id: 2, ...ending },
];

function scratch() {
  const root = mkdtempSync(join(tmpdir(), "gemini-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, ".gemini"));
  return { root, write: (name, text) => writeFileSync(join(root, name), text) };
}

test("the output includes the reasoning, and a reply that restarted counts once", async () => {
  const result = await replay(geminiCli(), turn([say("Do"), restart, say("Done.")]));
  expect(result.text).toBe("Done.");
  expect(result.usage).toEqual({
    inputTokens: 100,
    outputTokens: 15,
    cacheReadTokens: 80,
    reasoningTokens: 5,
  });
});

test("an MCP call gets its name from its id, and its input from its title", async () => {
  const title = "find(sku: A-1, note: red, large)";
  const { events } = await replay(
    geminiCli(),
    turn([called("mcp_a__b_find__mcp_a__b_find_17_0", title), say("Done.")]),
  );
  expect(events[1]).toMatchObject({
    name: "mcp_a__b_find",
    input: { sku: "A-1", note: "red, large", title },
  });
});

test("a wrong key is reason auth, though its status is 400", async () => {
  const error = { code: 400, message: "API key not valid. Please pass a valid API key." };
  await expect(replay(geminiCli(), turn([], { error }))).rejects.toMatchObject({ reason: "auth" });
});

test("a request that would overflow the context is reason context-full", async () => {
  const messages = turn([], { result: { stopReason: "max_tokens" } });
  await expect(replay(geminiCli(), messages)).rejects.toMatchObject({ reason: "context-full" });
});

test("replies are recorded with a key, and not with a Google sign-in", () => {
  const { root, write } = scratch();
  const agent = create(geminiCli(), {
    bin: process.execPath,
    cwd: root,
    env: { HOME: root },
    inheritEnv: false,
  });
  const records = () => agent.raw.buildInvocation("hi").args.includes("--record-responses");
  expect(records()).toBe(true);
  write(".gemini/settings.json", '{"security":{"auth":{"selectedType":"oauth-personal"}}}');
  expect(records()).toBe(false);
});

function invocationIn(root, options) {
  const place = { bin: process.execPath, cwd: root, env: { HOME: root }, inheritEnv: false };
  return create(geminiCli(), place).raw.buildInvocation("hi", options);
}

test.each([
  ['GEMINI_API_KEY="a#b c"', "a#b c"],
  ["GEMINI_API_KEY=`quoted`", "quoted"],
  ["GEMINI_API_KEY: after-a-colon", "after-a-colon"],
  ['GEMINI_API_KEY=real\nNOTE="It was\nGEMINI_API_KEY=old\n"', "real"],
])("the key in a .env of %j is %j", (text, key) => {
  const { root, write } = scratch();
  write(".gemini/.env", text);
  expect(invocationIn(root, { readOnly: true }).env.GEMINI_API_KEY).toBe(key);
});

test.each([
  '"name": writer',
  "name: >-\n  writer",
  "{ name: writer, description: Writes. }",
  "name : writer",
])("a subagent whose front matter is %j is kept from waiting for ever", (frontMatter) => {
  const { root, write } = scratch();
  mkdirSync(join(root, ".gemini/agents"));
  write(".gemini/agents/mine.md", `---\n${frontMatter}\n---\nname: not-this\n`);
  const host = hostFor(
    new CliContext(geminiCli(), { cwd: root, env: { HOME: root }, inheritEnv: false }),
  );
  const policy = policyFor({ flags: [] }, host);
  expect([policy.includes('"writer"'), policy.includes("not-this")]).toEqual([true, false]);
});

test("a flag in another flag's value is no approval mode", () => {
  const extraArgs = ["--include-directories", "--yolo"];
  const { args } = create(geminiCli(), { bin: process.execPath }).raw.buildInvocation("hi", {
    extraArgs,
  });
  expect(args).toContain("--approval-mode");
});

test("a policy that does not load fails the run, if it is ours", () => {
  const events = (file) => [...policyErrors(`[ADMIN] Policy file error in ${file}:`)];
  expect([events("anyagent.toml"), events("theirs.toml")]).toMatchObject([
    [{ type: "failed" }],
    [],
  ]);
});

test("instructions follow the settings, but never lead to a secret", () => {
  const [project, home] = [scratch(), scratch()];
  project.write(
    ".gemini/settings.json",
    '{ /* Ours. */ "context": { "fileName": ["AGENTS.md", ".env"] } }',
  );
  project.write("AGENTS.md", "osprey");
  project.write(".env", "flamingo");
  home.write("secret", "flamingo");
  symlinkSync(join(home.root, "secret"), join(project.root, "GEMINI.md"));
  const host = hostFor(
    new CliContext(geminiCli(), {
      cwd: project.root,
      env: { HOME: home.root },
      inheritEnv: false,
    }),
  );
  expect(contextFiles(host)).toContain("osprey");
  expect(contextFiles(host)).not.toContain("flamingo");
});

test("authStatus reads the chosen method and its credentials", async () => {
  const { root, write } = scratch();
  const options = { bin: process.execPath, cwd: root, env: { HOME: root }, inheritEnv: false };
  const status = () => create(geminiCli(), options).authStatus();
  expect((await status()).state).toBe("unauthenticated");
  write(".gemini/.env", "GEMINI_API_KEY=dummy\n");
  expect((await status()).billing).toBe("api-key");
  write(".gemini/settings.json", '{"security":{"auth":{"selectedType":"oauth-personal"}}}');
  expect((await status()).state).toBe("unknown");
  write(".gemini/oauth_creds.json", "{}");
  expect((await status()).state).toBe("unknown");
  write(".gemini/.env", "GOOGLE_CLOUD_PROJECT=work\n");
  expect((await status()).billing).toBe("subscription");
});

describeRobustParser(geminiCli(), turn([called("run_shell_command__1", "ls"), say("Done.")]));
