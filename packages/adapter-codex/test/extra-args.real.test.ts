import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runToEnd } from "@anyagent/core/internal";
import { describe, expect, test } from "vitest";
import { realCli, testBed } from "../../../test/real-cli.js";
import { addFiles } from "../../testing/src/files.js";
import { wiring } from "../src/testing.js";

const pidsOf = (bed) => bed.processes().map(({ pid }) => pid);
const toolsOf = ({ body }) => JSON.stringify(body.tools);
const done = { say: "Done." };
const serverScript = fileURLToPath(new URL("../../testing/assets/mcp-server.mjs", import.meta.url));
const notesServer = (folder) => ({ command: process.execPath, args: [serverScript, folder] });
const serverToml = (folder) =>
  `command = ${JSON.stringify(process.execPath)}, args = ${JSON.stringify([serverScript, folder])}, required = true`;
const save = (server) => ({ tool: { server, name: "save", input: { note: server } } });

test("settings, features and a model reach the model, in a session that streams and stays warm", async () => {
  const long = "A long answer that the model sends in more than one piece. ".repeat(5).trim();
  const bed = await testBed(wiring, [{ say: "Plain." }, { say: long }, { say: "Two." }]);
  await bed.agent.run("Plain.");
  const extraArgs = [
    ...["-c", 'developer_instructions="Obey rule 7."', "--config=model_reasoning_effort=high"],
    ...["--disable", "shell_tool", "--enable", "goals", "-m", "theirs", "--color", "never"],
  ];
  const session = bed.session({ extraArgs, model: "ours", effort: "low", systemPrompt: "Rule 8." });
  const { events } = await session.run("One.");
  const pids = pidsOf(bed);
  await session.run("Two.", { model: "another" });

  expect(events.filter(({ type }) => type === "text-delta").length).toBeGreaterThan(1);
  expect(pids).not.toEqual([]);
  expect(pidsOf(bed)).toEqual(pids);
  const [plain, ...requests] = bed.model.requests;
  expect(requests.map(({ model }) => model)).toEqual(["theirs", "theirs"]);
  expect(requests[0].body.reasoning.effort).toBe("high");
  expect(requests[0].text).toMatch(/Obey rule 7\.\s+Rule 8\./);
  const offered = (request) =>
    ["exec_command", "create_goal"].map((name) => toolsOf(request).includes(`"name":"${name}"`));
  expect([offered(plain), offered(requests[0])]).toEqual([
    [true, false],
    [false, true],
  ]);
});

test("a sandbox mode holds, also in a thread that had full access", async () => {
  const bed = await testBed(wiring, [{ say: "First." }]);
  const { sessionId: resume } = await bed.agent.run("Start.");
  // Not in the temporary folder, where `workspace-write` may write too.
  const outside = join(bed.model.home, ".codex", "outside");
  const tryWith = async (extraArgs, more) => {
    bed.model.script([{ shell: `touch inside; touch ${outside}` }, { say: "Tried." }]);
    const methods = [];
    const onMessage = ({ message }) => methods.push(message.method);
    await bed.agent.run("Write.", { extraArgs, onMessage, ...more });
    expect(methods).toContain("turn/start");
    return [bed.read("inside") !== undefined, existsSync(outside)];
  };
  expect(await tryWith(["-c", "sandbox_mode=read-only"], { resume })).toEqual([false, false]);
  expect(await tryWith(["-s", "workspace-write"])).toEqual([true, false]);
});

test("onPermission is asked beside a setting, and a bad flag fails in Codex's words", async () => {
  const { agent, read } = await testBed(wiring, [{ shell: "touch ran" }, { say: "Denied." }]);
  const extraArgs = ["-c", "model_verbosity=low"];
  const { denied } = await agent.run("Work.", { extraArgs, onPermission: () => "deny" });
  expect([denied.length, read("ran")]).toEqual([1, undefined]);
  await expect(agent.run("Work.", { extraArgs: ["--enable", "no_such_feature"] })).rejects.toThrow(
    /no_such_feature/,
  );
});

describe("--profile", () => {
  const extraArgs = ["--profile", "work"];

  test("brings its provider, model, instructions, features and servers, with no secret on the command line", async () => {
    const bed = await testBed(wiring, [save("theirs"), save("ours"), { say: "Done.", times: 2 }]);
    addFiles(bed.model.home, {
      ".codex/base.md": "You are the osprey.",
      ".codex/work.config.toml": `model = "work-model"
model_provider = "work"
model_instructions_file = "base.md"
developer_instructions = "Obey rule 7."
features = { view_image = false, goals = true }
mcp_servers.theirs = { ${serverToml(bed.cwd)}, env.NOTES_SECRET = "hush-1" }

[model_providers.work]
name = "Work"
base_url = "${bed.model.url}/v1"
experimental_bearer_token = "hush-2"
`,
    });
    bed.add({ "base.md": "You are the project's." });
    const options = { extraArgs, systemPrompt: "Rule 8.", mcp: { ours: notesServer(bed.cwd) } };
    const { sessionId: resume } = await bed.agent.run("Work.", options);
    await bed.agent.run("Go on.", { extraArgs, resume });

    for (const { model, headers } of bed.model.requests)
      expect([model, headers.authorization]).toEqual(["work-model", "Bearer hush-2"]);
    const [{ body, text, tools }] = bed.model.requests;
    expect(JSON.stringify(body)).toContain("You are the osprey.");
    expect(text).toMatch(/Obey rule 7\.\s+Rule 8\./);
    expect(
      ["exec_command", "view_image", "create_goal"].map((name) => tools.includes(name)),
    ).toEqual([true, false, false]);
    expect([bed.read("note-theirs"), bed.read("note-ours") !== undefined]).toEqual([
      "hush-1",
      true,
    ]);
    expect(bed.agent.raw.buildInvocation("Work.", options).args.join()).not.toContain("hush");
  });

  test("gives way to a trusted project, to -c and to the run's options, as in Codex itself", async () => {
    const bed = await testBed(wiring, [{ say: "Done.", times: 3 }]);
    addFiles(bed.model.home, {
      ".codex/work.config.toml": `model = "work-model"
model_reasoning_effort = "low"
developer_instructions = "From the profile."
projects.${JSON.stringify(bed.cwd)}.trust_level = "trusted"
`,
    });
    bed.add({ ".codex/config.toml": 'developer_instructions = "From the project."' });
    const flags = [...extraArgs, "-c", "model_reasoning_effort=high"];
    await runToEnd(realCli(wiring), ["exec", "--skip-git-repo-check", ...flags, "Go."], {
      ...bed.model.options,
      cwd: bed.cwd,
    });
    await bed.agent.run("Go.", { extraArgs: flags });
    await bed.agent.run("Go.", { extraArgs, model: "ours", effort: "medium", trustProject: false });
    expect(
      bed.model.requests.map(({ model, body, text }) => [
        model,
        body.reasoning.effort,
        text.match(/From the pro\w+/g),
      ]),
    ).toEqual([
      ["work-model", "high", ["From the project"]],
      ["work-model", "high", ["From the project"]],
      ["ours", "medium", ["From the profile"]],
    ]);
  });

  test.each([
    ["hooks.PreToolUse = []", /hooks in .*work.config.toml/],
    ['approvals_reviewer = "auto_review"', /--approve-for-me/],
    ["model = ", /not valid TOML/],
  ])("is refused if it holds %s", async (text, message) => {
    const { agent, model } = await testBed(wiring, [done]);
    addFiles(model.home, { ".codex/work.config.toml": text });
    await expect(agent.run("Go.", { extraArgs })).rejects.toThrow(message);
    expect(model.requests).toEqual([]);
  });
});

describe.each([
  ["no rules", {}],
  ["an allow rule", { ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"])\n' }],
])("with %s", (_name, rules) => {
  test("each way of choosing a sandbox lets a command write only where it should", async () => {
    const bed = await testBed(wiring, []);
    const [added, rooted, outside] = ["added", "rooted", "outside"].map((name) => bed.folder(name));
    addFiles(bed.model.home, {
      ...rules,
      ".codex/config.toml": `sandbox_workspace_write = { exclude_slash_tmp = true, writable_roots = ["${rooted}"] }\n`,
      ".codex/strict.config.toml": 'sandbox_mode = "read-only"',
      ".codex/quiet.config.toml": 'approval_policy = "never"',
    });
    const places = { cwd: bed.cwd, added, rooted, outside };
    const cases = [
      [["--profile=strict"], []],
      [["-c", "default_permissions=:read-only"], []],
      [
        ["-p", "strict", "-s", "workspace-write", "--add-dir", added],
        ["cwd", "added", "rooted"],
      ],
      [
        ["-p", "quiet"],
        ["cwd", "rooted"],
      ],
      [["-s", "read-only", "--yolo"], Object.keys(places)],
    ];
    for (const [index, [extraArgs, expected]] of cases.entries()) {
      const paths = Object.entries(places).map(([name, folder]) => [
        name,
        join(folder, `made-${index}`),
      ]);
      bed.model.script([...paths.map(([, path]) => ({ shell: `touch '${path}'` })), done]);
      await bed.agent.run("Write.", { extraArgs });
      const written = paths.filter(([, path]) => existsSync(path)).map(([name]) => name);
      expect(written, extraArgs.join(" ")).toEqual(expected);
    }
  });
});

test("--ephemeral saves nothing, yet a warm session goes on, and trustProject: false holds", async () => {
  const bed = await testBed(wiring, [{ say: "The heron." }, done]);
  bed.add({
    "AGENTS.md": "Mention the osprey.",
    ".agents/skills/birds/SKILL.md":
      "---\nname: birds\ndescription: osprey\n---\nMention the osprey.",
    ".codex/config.toml": 'developer_instructions = "Mention the osprey."',
  });
  const session = bed.session({ extraArgs: ["--ephemeral"], trustProject: false });
  await session.run("Use $birds.");
  await session.run("Again.");
  await session.close();
  expect(bed.model.requests[1].text).toContain("The heron.");
  expect(bed.model.requests[1].text).not.toContain("osprey");
  const saved = readdirSync(join(bed.model.home, ".codex"), { recursive: true });
  expect(saved.filter((name) => name.includes("rollout-"))).toEqual([]);
});

test("--ephemeral forks a saved session, and refuses to add to one", async () => {
  const { agent, model } = await testBed(wiring, [{ say: "The heron." }, done]);
  const { sessionId: resume } = await agent.run("Start.");
  const options = { extraArgs: ["--ephemeral"], resume };
  await expect(agent.run("Go on.", options)).rejects.toMatchObject({
    message: expect.stringContaining("forkSession"),
    option: "extraArgs",
    conflicts: ["resume", "forkSession"],
  });
  await agent.run("Go on.", { ...options, forkSession: true });
  expect(model.requests[1].text).toContain("The heron.");
  expect((await agent.sessions()).map(({ id }) => id)).toEqual([resume]);
});

test("an image, a schema and a thread's source reach the model", async () => {
  const bed = await testBed(wiring, [{ say: "{}" }]);
  const png =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
  for (const name of ["a.png", "b.png"])
    writeFileSync(join(bed.cwd, name), Buffer.from(png, "base64"));
  const schema = { type: "object", properties: {}, additionalProperties: false };
  bed.add({ "schema.json": JSON.stringify(schema) });
  const extraArgs = ["-i", "a.png,b.png", "--output-schema=schema.json", "--thread-source=nightly"];
  await bed.agent.run("Look.", { extraArgs });
  const [{ body, headers }] = bed.model.requests;
  expect(JSON.stringify(body).match(/data:image\/png/g)).toHaveLength(2);
  expect(body.text.format.schema).toEqual(schema);
  expect(JSON.parse(headers["x-codex-turn-metadata"]).thread_source).toBe("nightly");
});

test("--oss takes the local provider and its default model", async () => {
  const bed = await testBed(wiring, [done]);
  const env = { CODEX_OSS_BASE_URL: `${bed.model.url}/v1` };
  await expect(bed.agent.run("Go.", { env, extraArgs: ["--oss"] })).rejects.toMatchObject({
    message: expect.stringContaining("--local-provider"),
    option: "extraArgs",
  });
  await bed.agent.run("Go.", { env, extraArgs: ["--oss", "--local-provider", "ollama"] });
  expect(bed.model.requests.map(({ model, headers }) => [model, headers.authorization])).toEqual([
    ["gpt-oss:20b", undefined],
  ]);
});

test("-c adds a server, and changes one of those in mcp", async () => {
  const bed = await testBed(wiring, [save("theirs"), save("ours"), done]);
  const extraArgs = [
    ...["-c", `mcp_servers.theirs={ ${serverToml(bed.cwd)}, env.NOTES_SECRET = "added" }`],
    ...["-c", "mcp_servers.ours.env.NOTES_SECRET=changed"],
  ];
  await bed.agent.run("Save.", { extraArgs, mcp: { ours: notesServer(bed.cwd) } });
  expect(["note-theirs", "note-ours"].map(bed.read)).toEqual(["added", "changed"]);
});

test("--approve-for-me has a model review a command that would leave the sandbox", async () => {
  const bed = await testBed(wiring, []);
  const outside = join(bed.folder("outside"), "made");
  const input = {
    cmd: `touch ${outside}`,
    sandbox_permissions: "require_escalated",
    justification: "Please.",
  };
  const extraArgs = ["--approve-for-me", "-c", "sandbox_workspace_write.exclude_slash_tmp=true"];
  for (const outcome of ["deny", "allow"]) {
    const review = { say: JSON.stringify({ outcome }) };
    bed.model.script([{ tool: { name: "exec_command", input } }, review, done]);
    await bed.agent.run("Write.", { extraArgs });
    expect(existsSync(outside)).toBe(outcome === "allow");
  }
});

test("--dangerously-bypass-hook-trust runs a hook that nobody has reviewed", async () => {
  const bed = await testBed(wiring, [{ say: "Done.", times: 2 }]);
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "touch ran" }] }] };
  addFiles(bed.model.home, { ".codex/hooks.json": JSON.stringify({ hooks }) });
  await bed.agent.run("Go.");
  expect(bed.read("ran")).toBeUndefined();
  await bed.agent.run("Go.", { extraArgs: ["--dangerously-bypass-hook-trust"] });
  expect(bed.read("ran")).toBe("");
});
