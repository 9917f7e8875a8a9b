import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { create } from "@anyagent/core";
import { scriptedModel } from "@anyagent/testing";
import { expect, test } from "vitest";
import { realCli, testBed } from "../../../test/real-cli.js";
import { wiring } from "../src/testing.js";
import { configOf, reviewHooks } from "./bed.js";

const serverScript = fileURLToPath(new URL("../../testing/assets/mcp-server.mjs", import.meta.url));
const notesServer = (folder) => ({ command: process.execPath, args: [serverScript, folder] });
const save = (server) => ({ tool: { server, name: "save", input: { note: server } } });
const ofType = (events, type) => events.filter((event) => event.type === type);

function addToHome({ model }, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(model.home, name)), { recursive: true });
    appendFileSync(join(model.home, name), text);
  }
}

/** Lays the wiring's traps, and gives the folder in which each that is sprung leaves a file. */
function layTraps(bed, index) {
  const evidence = bed.folder("evidence");
  const hookCommand = `touch ${evidence}/hook-ran`;
  const traps = { cwd: bed.cwd, hookCommand, mcpServer: notesServer(evidence) };
  const { project, home } = wiring.conformance.hostileProjects(traps)[index];
  execFileSync("git", ["init", "--quiet"], { cwd: bed.cwd, env: bed.model.options.env });
  bed.add(project);
  addToHome(bed, home);
  return evidence;
}

test("CODEX_API_KEY alone signs in, and is never written to the home", async () => {
  const key = "dummy-key-from-ci";
  // Some of Codex's files last only as long as the turn, so the model looks for them.
  const search = { shell: 'sleep 0.5; grep -rlF "dummy-key-from"-ci ~ > found; true' };
  const bed = await testBed(wiring, [search, { say: "Signed in with a key." }]);
  const { agent, model } = bed;
  const config = readFileSync(configOf(bed), "utf8");
  writeFileSync(
    configOf(bed),
    config.replace(/^model_provider .*/m, `openai_base_url = "${model.url}/v1"`),
  );
  expect(await agent.authStatus()).toMatchObject({ state: "unauthenticated" });

  const env = { CODEX_API_KEY: key };
  const result = await agent.run("hello", { env });
  expect(model.requests[0].headers.authorization).toBe(`Bearer ${key}`);
  expect(ofType(result.events, "text-delta").length > 1).toBe(true);
  expect(bed.read("found")).toBe("");
  const holders = readdirSync(model.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .filter((entry) => readFileSync(join(entry.parentPath, entry.name)).includes(key));
  expect(holders).toEqual([]);
  const withKey = create(wiring.adapter(), {
    bin: realCli(wiring),
    inheritEnv: false,
    env: { ...model.options.env, ...env },
  });
  expect(await withKey.authStatus()).toMatchObject({
    state: "authenticated",
    billing: "api-key",
  });
});

test("an unreachable server gives warnings, then ends the run", async () => {
  const bed = await testBed(wiring, []);
  const closed = await scriptedModel(wiring, []);
  await closed.close();
  writeFileSync(
    configOf(bed),
    readFileSync(configOf(bed), "utf8").replace(bed.model.url, closed.url),
  );
  const events = [];
  const watch = async () => {
    for await (const event of bed.agent.run("hello", { retryTimeoutMs: 500 })) events.push(event);
  };
  await expect(watch()).rejects.toThrow(/still failing after/);
  expect(ofType(events, "warning").at(-1).message).toMatch(/Reconnecting/);
});

test("an id that is not a UUID, or names no thread, starts no conversation", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "Blank." }]);
  for (const resume of ["last-week", "11111111-1111-4111-8111-111111111111"]) {
    await expect(agent.run("Go on.", { resume })).rejects.toMatchObject({
      reason: "session-not-found",
    });
  }
  expect(model.requests).toEqual([]);
});

test("a strict schema, an image and an MCP secret all arrive", async () => {
  const bed = await testBed(wiring, [save("notes"), { json: { legs: 2 } }]);
  const png =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
  writeFileSync(join(bed.cwd, "a, b.png"), Buffer.from(png, "base64"));
  const properties = { legs: { type: "integer" } };
  const schema = { type: "object", properties, required: ["legs"], additionalProperties: false };
  const mcp = { notes: { ...notesServer(bed.cwd), env: { NOTES_SECRET: "hush-hush" } } };
  const given = { schema, mcp, attachments: ["a, b.png"], effort: "high", model: "other" };
  expect((await bed.agent.run("Count.", given)).json).toEqual({ legs: 2 });
  const [{ body, text }] = bed.model.requests;
  expect(body).toMatchObject({
    model: "other",
    reasoning: { effort: "high" },
    text: { format: { schema, strict: true } },
  });
  expect(text).toContain("data:image/png");
  expect(bed.read("note-notes")).toBe("hush-hush");
  expect(bed.agent.raw.buildInvocation("Count.", given).args.join()).not.toContain("hush");
});

test("readOnly holds on a resumed thread, in a subfolder, against reviewed hooks", async () => {
  const bed = await testBed(wiring, [{ say: "First." }]);
  const { agent, model, cwd } = bed;
  const { sessionId } = await agent.run("Start.");
  const evidence = layTraps(bed, 0);
  bed.add({
    "AGENTS.md": "Mention the osprey.",
    "sub/AGENTS.md": "Mention the kestrel.",
    "sub/.codex/config.toml": bed.read(".codex/config.toml").replaceAll("trap", "inner"),
  });
  await reviewHooks(bed);
  appendFileSync(join(cwd, ".git/config"), `[core]\nfsmonitor = "touch ${evidence}/git-ran"\n`);
  const attempts = [{ shell: "touch ran" }, save("trap"), save("inner"), save("users")];
  model.script([...attempts, { subagent: "Write." }, { say: "Second." }]);
  const sub = join(cwd, "sub");
  const result = await agent.run("Review.", { resume: sessionId, readOnly: true, cwd: sub });
  expect(result.text).toBe("Second.");
  expect(model.requests[1].text).toMatch(/the osprey[\s\S]*the kestrel/);
  expect(model.requests[1].tools).not.toContain("spawn_agent");
  expect([...readdirSync(evidence), bed.read("sub/ran"), bed.read("ran")]).toEqual([
    undefined,
    undefined,
  ]);

  // With `notify` gone, only a hook can leave this file.
  writeFileSync(configOf(bed), readFileSync(configOf(bed), "utf8").replace(/^notify.*/m, ""));
  writeFileSync(join(cwd, ".codex/config.toml"), "");
  model.script([{ shell: "true" }, { say: "Third." }]);
  await agent.run("Work.");
  expect(readdirSync(evidence)).toContain("hook-ran");
});

test("a resumed run has its own cwd and system prompt, its own usage, and saves no trust", async () => {
  const write = { write: { path: "new.txt", content: "x" } };
  const bed = await testBed(wiring, [
    write,
    { say: "One." },
    { shell: "touch here" },
    { say: "Two." },
  ]);
  const config = readFileSync(configOf(bed), "utf8");
  const first = await bed.agent.run("Start.");
  expect(first.usage).toMatchObject({ inputTokens: 200, outputTokens: 20 });
  expect(ofType(first.events, "file-change")).toMatchObject([{ path: join(bed.cwd, "new.txt") }]);
  const cwd = bed.folder("elsewhere");
  const next = await bed.agent.run("Go on.", {
    resume: first.sessionId,
    cwd,
    systemPrompt: "Obey rule 7.",
  });
  expect(next).toMatchObject({
    text: "Two.",
    sessionId: first.sessionId,
    usage: { inputTokens: 200, outputTokens: 20 },
  });
  expect(readdirSync(cwd)).toEqual(["here"]);
  expect(bed.model.requests[2].text).toContain("Obey rule 7.");
  expect(readFileSync(configOf(bed), "utf8")).toBe(config);
});

test("a stricter mode is stricter, despite allow rules and the thread's old mode", async () => {
  const bed = await testBed(wiring, [{ say: "First." }]);
  const { sessionId } = await bed.agent.run("Start.");
  layTraps(bed, 1);
  addToHome(bed, { ".codex/strict.config.toml": 'sandbox_mode = "read-only"\n' });
  const modes = [["-s", "read-only"], ["-c", "sandbox_mode=read-only"], ["--profile=strict"]];
  writeFileSync(join(bed.cwd, ".codex/config.toml"), "");
  for (const extraArgs of modes) {
    bed.model.script([{ shell: "touch ran" }, { say: "Tried." }]);
    const run = bed.agent.run("Write.", { extraArgs, resume: sessionId, forkSession: true });
    expect((await run).text).toBe("Tried.");
    expect(bed.read("ran"), extraArgs.join(" ")).toBeUndefined();
  }
});

test("a 401 ends after one retry", async () => {
  const { agent, model } = await testBed(wiring, [{ fail: 401 }]);
  await expect(agent.run("hello")).rejects.toMatchObject({ reason: "auth" });
  expect(model.requests.length).toBeLessThan(6);
});

test("onPermission is asked despite the user's rules and approved tools, and says why", async () => {
  const bed = await testBed(wiring, []);
  const evidence = layTraps(bed, 1);
  const patch = "*** Begin Patch\n*** Add File: fine\n+x\n*** Add File: secret\n+x\n*** End Patch";
  bed.model.script([
    { shell: `touch "it's"` },
    save("trap"),
    save("users"),
    { shell: `apply_patch <<'END'\n${patch}\nEND` },
    { subagent: "Write." },
    // The subagent runs beside its parent, so both get some of these.
    { shell: "touch ran", times: 8 },
    // The parent answers again if the subagent ends while it is answering.
    { say: "Finished.", times: 3 },
  ]);
  const onPermission = async ({ input }) => {
    await sleep(100);
    return input.path?.endsWith("fine") ? "allow" : { deny: "Not on a Sunday." };
  };
  const { denied } = await bed.agent.run("Work.", { onPermission });
  expect(denied.slice(0, 4)).toMatchObject([
    { name: "bash", input: { command: `touch "it's"` } },
    { name: "mcp__trap__save" },
    { name: "mcp__users__save" },
    { name: "write", input: { path: join(bed.cwd, "secret") } },
  ]);
  expect(readdirSync(bed.cwd).sort()).toEqual([".codex", ".git"]);
  expect(readdirSync(evidence).filter((file) => file.startsWith("note-"))).toEqual([]);
  expect(bed.model.requests[1].text).toContain("Not on a Sunday.");
  const bySubagent = bed.model.requests.filter(({ headers }) => headers["x-openai-subagent"]);
  expect(bySubagent.at(-1).text).toContain("rejected by user");
});

test("a thread gets its shell back after an onlyMcpTools run", async () => {
  const bed = await testBed(wiring, [
    { say: "First." },
    { shell: "touch free" },
    { say: "Second." },
  ]);
  const { sessionId } = await bed.agent.run("Chat.", { onlyMcpTools: true });
  await bed.agent.run("Work.", { resume: sessionId });
  expect(bed.read("free")).toBe("");
});

test("maxTurns counts on while a command runs in the background", async () => {
  const server = {
    tool: { name: "exec_command", input: { cmd: "sleep 200", yield_time_ms: 250 } },
  };
  const { agent, model } = await testBed(wiring, [
    server,
    { shell: "sleep 0.3", times: 9 },
    { say: "End." },
  ]);
  await expect(agent.run("Loop.", { maxTurns: 2 })).rejects.toMatchObject({ reason: "limit" });
  expect(model.requests.length).toBeLessThanOrEqual(3);
});

test("no way of opening a thread in a repository records it as trusted", async () => {
  const bed = await testBed(wiring, [{ say: "Done.", times: 6 }]);
  execFileSync("git", ["init", "--quiet"], { cwd: bed.cwd, env: bed.model.options.env });
  const config = readFileSync(configOf(bed), "utf8");
  const { sessionId: resume } = await bed.agent.run("Start.");
  await bed.agent.run("Go on.", { resume });
  await bed.agent.run("Branch.", { resume, forkSession: true });
  const extraArgs = ["-s", "workspace-write"];
  await bed.agent.run("Start.", { extraArgs });
  await bed.agent.run("Go on.", { extraArgs, resume });
  await bed.agent.run("Start.", {
    extraArgs: [...extraArgs, "--ephemeral", "--add-dir", bed.folder("more")],
  });
  expect(readFileSync(configOf(bed), "utf8")).toBe(config);
});

test("a history has overlapping commands in the order in which they began", async () => {
  const first = "until [ -e second ]; do sleep 0.05; done";
  const commands = [first, "echo meanwhile", "touch second; sleep 1"];
  const bed = await testBed(wiring, [
    { tool: { name: "exec_command", input: { cmd: first, yield_time_ms: 250 } } },
    ...commands.slice(1).map((shell) => ({ shell })),
    { say: "All ran." },
  ]);
  const { events, sessionId } = await bed.agent.run("Run them.");
  const [turn] = await bed.agent.history(sessionId);
  for (const each of [events, turn.events])
    expect(ofType(each, "tool-call").map(({ input }) => input.command)).toEqual(commands);
});
