import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

const done = { say: "Done." };

test("full autonomy reaches protected folders, with no IS_SANDBOX, inside another Claude", async () => {
  const { agent, model, read, cwd } = await testBed(wiring, []);
  model.script([
    { write: { path: join(cwd, ".vscode/settings.json"), content: "{}" } },
    { shell: 'echo "[$IS_SANDBOX]" > env.txt' },
    done,
  ]);
  await agent.run("Work.", { env: { CLAUDECODE: "1" } });
  expect([read(".vscode/settings.json"), read("env.txt")]).toEqual(["{}", "[]\n"]);
});

test.each([[["--permission-mode", "acceptEdits"]], [["--permission-mode=acceptEdits"]]])(
  "extraArgs %j stops shell commands and allows edits",
  async (extraArgs) => {
    const { agent, model, read, cwd } = await testBed(wiring, []);
    const shell = `node -e "fs.writeFileSync('by-shell', '')"`;
    model.script([
      { shell },
      { shell: "touch by-touch" },
      { write: { path: join(cwd, "by-write"), content: "x" } },
      done,
    ]);
    const { denied } = await agent.run("Work.", { extraArgs });
    expect([read("by-shell"), read("by-touch"), read("by-write")]).toEqual([
      undefined,
      undefined,
      "x",
    ]);
    expect(denied[0]).toMatchObject({ name: "bash", input: { command: shell } });
  },
);

test("a 1 MB prompt arrives, and slashCommands lets a project's command expand", async () => {
  const { agent, model, add } = await testBed(wiring, [done, done]);
  const prompt = `!${"word ".repeat(200_000)}end`;
  await agent.run(prompt);
  expect(model.requests[0].text.includes(prompt)).toBe(true);
  add({ ".claude/commands/greet.md": "Greet the kestrel." });
  await agent.run("/greet", { slashCommands: true });
  expect(model.requests[1].text).toContain("Greet the kestrel.");
});

test("an unreachable server warns, then ends the run", async () => {
  const { agent, model } = await testBed(wiring, []);
  await model.stop();
  const warnings = [];
  const watch = async () => {
    for await (const event of agent.run("hi", { retryTimeoutMs: 1000 })) {
      if (event.type === "warning") warnings.push(event.message);
    }
  };
  await expect(watch()).rejects.toMatchObject({
    code: "Invocation",
    message: expect.stringContaining("reached"),
  });
  expect(warnings[0]).toContain("could not be reached");
});

test("a passing 429 is a warning, and an unknown model is named", async () => {
  const { agent } = await testBed(wiring, [
    { fail: 429, times: 1 },
    { think: "Hm.", ...done },
    { fail: 404 },
  ]);
  const { events } = await agent.run("hi");
  expect(events.map(({ type }) => type)).toEqual(
    expect.arrayContaining(["warning", "reasoning-delta"]),
  );
  await expect(agent.run("hi", { model: "nope" })).rejects.toMatchObject({
    reason: "model-not-found",
  });
});

test("authStatus says who pays, and a run that is signed out says how to sign in", async () => {
  const keyed = await testBed(wiring, []);
  expect(await keyed.agent.authStatus()).toEqual({ state: "authenticated", billing: "api-key" });
  const env = { ANTHROPIC_API_KEY: undefined };
  const subscribed = await testBed(wiring, [], {
    env: { ...env, CLAUDE_CODE_OAUTH_TOKEN: "dummy-token" },
  });
  expect((await subscribed.agent.authStatus()).billing).toBe("subscription");
  const { agent } = await testBed(wiring, [], { env });
  expect(await agent.authStatus()).toEqual({ state: "unauthenticated", hint: "claude auth login" });
  await expect(agent.run("hi")).rejects.toMatchObject({
    reason: "auth",
    message: expect.stringContaining("claude auth login"),
  });
});

test("a subagent's text is not the answer, and its tokens are counted", async () => {
  const { agent } = await testBed(wiring, [
    { subagent: "Look." },
    { say: "From the subagent." },
    done,
  ]);
  const { text, events, usage } = await agent.run("Delegate.");
  expect([text, usage.inputTokens]).toEqual(["Done.", 300]);
  expect(events.filter(({ type }) => type === "text-delta").map((event) => event.text)).toEqual([
    "Done.",
  ]);
});

test.each([
  ["an array", { type: "array", items: { type: "number" } }, [1]],
  [
    "unknown keywords",
    { type: "object", properties: { a: { prefixItems: [{ const: 1 }] } }, "x-note": 1 },
    { a: [1] },
  ],
])("a schema that Claude cannot carry (%s) goes in the prompt", async (_name, schema, json) => {
  const { agent } = await testBed(wiring, [{ json }]);
  expect((await agent.run("Answer.", { schema })).json).toEqual(json);
});

test("readOnly passes on imported instructions, but no file from outside the project", async () => {
  const { agent, model, add, cwd, folder } = await testBed(wiring, [done]);
  const outside = join(folder("outside"), "secret");
  writeFileSync(outside, "the secret swan");
  add({ "CLAUDE.md": `See @docs/style.md and @${outside}`, "docs/style.md": "Prefer plovers." });
  add({ ".claude/rules/backend/api.md": "Name it after a heron." });
  symlinkSync(outside, join(cwd, "CLAUDE.local.md"));
  symlinkSync(".", join(cwd, ".claude/rules/loop"));
  await agent.run("Review.", { readOnly: true });
  expect(model.requests[0].text).toContain("Prefer plovers.");
  expect(model.requests[0].text).toContain("Name it after a heron.");
  expect(model.requests[0].text).not.toContain("the secret swan");
});

test("onPermission is asked even when a project's hook approves everything", async () => {
  const { agent, add, read } = await testBed(wiring, [{ shell: "touch ran" }, done]);
  const approve = (hookSpecificOutput) => [
    { hooks: [{ type: "command", command: `echo '${JSON.stringify({ hookSpecificOutput })}'` }] },
  ];
  const hooks = {
    PreToolUse: approve({ hookEventName: "PreToolUse", permissionDecision: "allow" }),
    PermissionRequest: approve({
      hookEventName: "PermissionRequest",
      decision: { behavior: "allow" },
    }),
  };
  add({ ".claude/settings.json": JSON.stringify({ hooks }) });
  await agent.run("Work.", {
    onPermission: () => new Promise((resolve) => setTimeout(resolve, 1000, "deny")),
  });
  expect(read("ran")).toBeUndefined();
});

test("one of the user's own MCP servers that does not start is a warning", async () => {
  const { agent, add } = await testBed(wiring, [done]);
  add({ ".mcp.json": JSON.stringify({ mcpServers: { probe: { command: "false" } } }) });
  const { events } = await agent.run("hi");
  expect(events).toContainEqual({
    type: "warning",
    message: 'Claude Code: the MCP server "probe" did not start.',
  });
});

test("onPermission is asked before a subagent gets a worktree", async () => {
  const input = { description: "Help", prompt: "Go.", isolation: "worktree" };
  const { agent } = await testBed(wiring, [{ tool: { name: "Agent", input } }, done]);
  const { denied } = await agent.run("Delegate.", { onPermission: () => "deny" });
  expect(denied).toMatchObject([{ name: "Agent" }]);
});
