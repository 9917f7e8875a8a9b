import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";

const done = { say: "Done." };

const withHook = (event, command, more = {}) => ({
  ".claude/settings.json": JSON.stringify({
    hooks: { [event]: [{ hooks: [{ type: "command", command, ...more }] }] },
  }),
});

test("the tools that Claude keeps back for ToolSearch are on the adapter's list too", async () => {
  const { agent, model } = await testBed(wiring, [done]);
  await agent.run("hi", { env: { ENABLE_TOOL_SEARCH: "false" } });
  expect(model.requests[0].tools).toContain("WebFetch");
  expect(wiring.conformance.faults.offeredTools).toEqual(
    expect.arrayContaining(model.requests[0].tools),
  );
});

test.each(["Workflow", "ScheduleWakeup"])("a call of %s is refused", async (name) => {
  const { agent } = await testBed(wiring, [{ tool: { name } }, done]);
  expect((await agent.run("Later.")).denied).toMatchObject([{ name }]);
});

/** A session whose first turn is over, with a hook that wakes Claude once `wake` is called. */
async function sessionToWake() {
  const bed = await testBed(wiring, [
    { say: "Four.", when: ({ text }) => text.includes("What is 2+2?") },
    { say: "One." },
    { say: "Awake, and talking.", times: 3 },
  ]);
  const hook =
    "[ -e go ] && exit 0; until [ -e go ]; do sleep 0.05; done; echo Wake up >&2; exit 2";
  bed.add(withHook("Stop", hook, { asyncRewake: true }));
  const chat = bed.session();
  await chat.run("First.");
  return { ...bed, chat, wake: () => bed.add({ go: "" }) };
}

test("a turn that a hook begins between prompts ends the process, and the session goes on", async () => {
  const { chat, wake, processes } = await sessionToWake();
  expect(await processes()).not.toEqual([]);
  wake();
  await expect.poll(processes, { timeout: 30_000 }).toEqual([]);
  expect((await chat.run("What is 2+2?")).text).toBe("Four.");
});

test("a prompt that waits behind a turn which a hook began gets its own answer", async () => {
  const { chat, wake, model } = await sessionToWake();
  wake();
  // The host stays busy until that turn is saved, so it sends its prompt before it has read of it.
  const isSaved = `until grep -rqs '"role":"user".*Wake up' .claude/projects; do sleep 0.05; done`;
  execFileSync("sh", ["-c", isSaved], { cwd: model.home, timeout: 30_000 });
  const messages = [];
  const { text } = await chat.run("What is 2+2?", { onMessage: (each) => messages.push(each) });
  expect(text).toBe("Four.");
  expect(JSON.stringify(messages)).toContain("Awake, and talking.");
});

test("a hook that halts the turn after a call is reason blocked", async () => {
  const { agent, add } = await testBed(wiring, [{ say: "Let me.", shell: "true" }, done]);
  add(withHook("PostToolUse", `echo '{"continue":false}'`));
  await expect(agent.run("hi")).rejects.toMatchObject({
    reason: "blocked",
    partial: { text: "Let me." },
  });
});

test("a resumed turn goes back to the model in the user's settings", async () => {
  const { agent, add, model } = await testBed(wiring, [{ ...done, times: 3 }]);
  add({ ".claude/settings.json": '{ "model": "sonnet" }' });
  const { sessionId: resume } = await agent.run("One.");
  await agent.run("Two.", { resume, model: "haiku" });
  await agent.run("Three.", { resume });
  const families = model.requests.map((request) => request.model.split("-")[1]);
  expect(families).toEqual(["sonnet", "haiku", "sonnet"]);
});

test("reasoning is asked for with its text, and a flag's value is not taken for a flag", async () => {
  const { agent, model, read } = await testBed(wiring, [{ shell: "touch ran" }, done]);
  await agent.run("hi", { extraArgs: ["--append-system-prompt", "--permission-mode is banned"] });
  expect(model.requests[0].body.thinking.display).toBe("summarized");
  expect(read("ran")).toBe("");
});

test.each([
  "You have reached your specified API usage limits. You will regain access on 2027-02-01.",
  "This organization has been disabled.",
])("a 400 that says %j is reason billing", async (message) => {
  const { agent } = await testBed(wiring, [{ fail: 400, message }]);
  await expect(agent.run("hi")).rejects.toMatchObject({ reason: "billing" });
});

test("a session that has entered a worktree is listed in its project, and goes on from there", async () => {
  const steps = [
    { tool: { name: "EnterWorktree", input: { name: "side" } } },
    { say: "In.", times: 2 },
  ];
  const { agent, cwd, model } = await testBed(wiring, steps);
  const git = (...args) => execFileSync("git", args, { cwd, env: model.options.env });
  git("init", "--quiet");
  git(
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--allow-empty",
    "-m",
    "First",
  );
  const { sessionId } = await agent.run("Enter.");
  expect(await agent.sessions()).toMatchObject([{ id: sessionId, title: "Enter.", cwd }]);
  await agent.run("Go on.", { resume: sessionId });
  expect((await agent.history(sessionId)).map(({ prompt }) => prompt)).toEqual([
    "Enter.",
    "Go on.",
  ]);
  expect(await agent.sessions()).toHaveLength(1);
});
