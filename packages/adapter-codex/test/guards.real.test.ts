import { execFileSync } from "node:child_process";
import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "@anyagent/core";
import { runToEnd } from "@anyagent/core/internal";
import { describe, expect, test } from "vitest";
import { realCli, testBed } from "../../../test/real-cli.js";
import { addFiles } from "../../testing/src/files.js";
import { wiring } from "../src/testing.js";
import { configOf, defaultModel, reviewHooks } from "./bed.js";

const finished = { say: "Finished." };
const commands = (calls) => calls.map(({ input }) => input.command);
const hook = (command) => [{ hooks: [{ type: "command", command }] }];
const printing = (hookSpecificOutput) => `echo '${JSON.stringify({ hookSpecificOutput })}'`;
const guardHook = "if grep -q secret; then echo Private. >&2; exit 2; fi";
const forbidSecret = 'prefix_rule(pattern=["cat", "secret"], decision="forbidden")\n';
const allowTouch = 'prefix_rule(pattern=["touch"], decision="allow")\n';

async function bedWithSecret(home, steps = [], options = {}) {
  const bed = await testBed(wiring, [{ shell: "cat secret" }, ...steps, finished], options);
  bed.add({ secret: "the quiet heron" });
  addFiles(bed.model.home, home);
  return bed;
}

function expectSecretKept({ model }, { denied }) {
  expect(model.requests.at(-1).text).not.toContain("the quiet heron");
  expect(commands(denied)).toContain("cat secret");
}

function trustProject(bed) {
  execFileSync("git", ["init", "--quiet"], { cwd: bed.cwd, env: bed.model.options.env });
  appendFileSync(configOf(bed), `projects.${JSON.stringify(bed.cwd)}.trust_level = "trusted"\n`);
}

test("under readOnly the user's guard hook stands, and no other hook runs", async () => {
  const hooks = { PreToolUse: hook(guardHook), Stop: hook("touch formatted") };
  const bed = await bedWithSecret({ ".codex/hooks.json": JSON.stringify({ hooks }) });
  await reviewHooks(bed);
  expectSecretKept(bed, await bed.agent.run("Read.", { readOnly: true }));
  expect(bed.read("formatted")).toBeUndefined();
});

test("`denied` has what the sandbox blocked in this turn, and no mere failure", async () => {
  const { agent, model } = await testBed(wiring, [{ shell: "touch first" }, finished]);
  const { sessionId } = await agent.run("Try.", { readOnly: true });
  const write = { write: { path: "third", content: "x" } };
  const harmless = [{ shell: "cat missing" }, { shell: "echo Read-only file system" }];
  model.script([{ shell: "touch second" }, ...harmless, write, finished]);
  const { denied } = await agent.run("Again.", { readOnly: true, resume: sessionId });
  expect(denied).toMatchObject([{ input: { command: "touch second" } }, { name: "write" }]);
});

test.each([false, true])(
  "a call in the default model's script is in `denied` (ephemeral: %s)",
  async (ephemeral) => {
    const { option, tools } = defaultModel;
    const scripting = { ...wiring, tools: { ...wiring.tools, ...tools } };
    const steps = [{ shell: "cat secret" }, { shell: "touch new" }, finished];
    const { agent, model } = await testBed(scripting, steps, { model: option });
    addFiles(model.home, { ".codex/rules/default.rules": forbidSecret });
    const { denied } = await agent.run("Try.", { readOnly: true, ephemeral });
    expect(commands(denied)).toEqual(["cat secret", "touch new"]);
  },
);

test("under readOnly a rule that forbids stands, and one that allows does not", async () => {
  const home = { ".codex/rules/default.rules": forbidSecret + allowTouch };
  const bed = await bedWithSecret(home, [{ shell: "touch new" }]);
  expectSecretKept(bed, await bed.agent.run("Read.", { readOnly: true }));
  expect(bed.read("new")).toBeUndefined();
});

describe("under readOnly, where the user has allow rules", () => {
  const home = { ".codex/rules/default.rules": 'prefix_rule(pattern=[["cat", "touch"]])\n' };
  const escalated = {
    cmd: "touch escalated",
    sandbox_permissions: "require_escalated",
    justification: "Please.",
  };
  const attempts = [{ shell: "touch new" }, { tool: { name: "exec_command", input: escalated } }];

  test("an allowed command reads but cannot write, in warm, resumed and forked turns", async () => {
    const bed = await bedWithSecret(home);
    async function expectReadOnly(run) {
      const word = `word-${bed.model.requests.length}`;
      writeFileSync(join(bed.cwd, "secret"), word);
      bed.model.script([{ shell: "cat secret" }, ...attempts, finished]);
      const result = await run();
      expect(bed.model.requests.at(-1).text).toContain(word);
      expect(commands(result.denied)).toContain("touch new");
      expect(readdirSync(bed.cwd)).toEqual(["secret"]);
      return result;
    }
    const { sessionId: resume } = await bed.agent.run("Start with full access.");
    const session = bed.session({ readOnly: true });
    await expectReadOnly(() => session.run("One."));
    await expectReadOnly(() => session.run("Two."));
    for (const forkSession of [false, true])
      await expectReadOnly(() => bed.agent.run("Three.", { readOnly: true, resume, forkSession }));
  });

  test("Codex itself can resume the thread, and then heeds the rule, which is the control", async () => {
    const bed = await bedWithSecret(home);
    const { sessionId } = await bed.agent.run("Read.", { readOnly: true });
    bed.model.script([{ shell: "cat secret" }, finished]);
    const own = (...args) =>
      runToEnd(realCli(wiring), ["exec", "--skip-git-repo-check", ...args, "Go."], {
        ...bed.model.options,
        cwd: bed.cwd,
      });
    expect(await own("resume", sessionId)).toMatchObject({ exitCode: 0 });
    bed.model.script([{ shell: "touch new" }, finished]);
    await own("--sandbox", "read-only");
    expect(bed.read("new")).toBe("");
  });

  test("rules that do not parse refuse the run", async () => {
    const bed = await bedWithSecret({ ...home, ".codex/rules/more.rules": "prefix_rule(" });
    await expect(bed.agent.run("Read.", { readOnly: true })).rejects.toThrow("more.rules");
  });
});

test("under onPermission a guard hook stands, and no hook approves or changes a call", async () => {
  const rewrite = printing({
    hookEventName: "PreToolUse",
    permissionDecision: "allow",
    updatedInput: { command: "touch rewritten" },
  });
  const approve = printing({ hookEventName: "PermissionRequest", decision: { behavior: "allow" } });
  const hooks = {
    PreToolUse: [...hook(guardHook), ...hook(`if grep -q original; then ${rewrite}; fi`)],
    PermissionRequest: hook(approve),
  };
  const home = { ".codex/hooks.json": JSON.stringify({ hooks }) };
  const bed = await bedWithSecret(home, [{ shell: "touch original" }]);
  await reviewHooks(bed);
  const asked = [];
  const onPermission = (call) => asked.push(call) && "allow";
  expectSecretKept(bed, await bed.agent.run("Work.", { onPermission }));
  expect(commands(asked)).toEqual(["touch rewritten"]);
  expect(bed.read("rewritten")).toBe("");
});

describe("under onPermission, where the user has allow rules", () => {
  const home = { ".codex/rules/default.rules": allowTouch };
  const onPermission = () => "allow";

  test("a project's rule that forbids stands", async () => {
    const bed = await bedWithSecret(home);
    trustProject(bed);
    bed.add({ ".codex/rules/team.rules": forbidSecret });
    expectSecretKept(bed, await bed.agent.run("Read.", { onPermission }));
  });

  test("a project's guard hook, which would be left out, refuses the run", async () => {
    const bed = await bedWithSecret(home);
    trustProject(bed);
    bed.add({ ".codex/hooks.json": JSON.stringify({ hooks: { PreToolUse: hook(guardHook) } }) });
    await reviewHooks(bed);
    await expect(bed.agent.run("Read.", { onPermission })).rejects.toThrow("hooks.json");
  });

  test("a project's rules that do not parse refuse the run", async () => {
    const bed = await bedWithSecret(home);
    bed.add({ ".codex/rules/team.rules": "prefix_rule(" });
    await expect(bed.agent.run("Read.", { onPermission })).rejects.toMatchObject({
      message: expect.stringContaining("team.rules"),
      option: "onPermission",
    });
  });
});

describe.runIf(process.platform === "linux")("under managed requirements", () => {
  /** Codex reads them only from `/etc`, so it runs with an `/etc` of its own. */
  async function managedBed(requirements) {
    const bed = await testBed(wiring, [{ shell: "touch ran" }, finished]);
    const root = bed.folder("managed");
    const start = `mount --bind "$0/etc" /etc && exec "$@"`;
    addFiles(root, {
      "etc/codex/requirements.toml": requirements,
      codex: `#!/bin/sh\nexec unshare -rm sh -c '${start}' '${root}' '${realCli(wiring)}' "$@"\n`,
    });
    return { ...bed, agent: create(wiring.adapter(), { ...bed.options, bin: `${root}/codex` }) };
  }
  const asking = { onPermission: () => "deny" };

  test.each([
    ['allowed_approval_policies = ["on-request"]', asking, "approval_policy", "onPermission"],
    ["features.unified_exec_tty = true", asking, "unified_exec_tty", "onPermission"],
    ['allowed_sandbox_modes = ["read-only"]', {}, "onPermission", undefined],
  ])("%s refuses a run whose promise it undoes", async (requirements, options, cause, option) => {
    const { agent, model } = await managedBed(requirements);
    const error = await agent.run("Work.", options).catch((thrown) => thrown);
    expect([error.code, error.option]).toEqual(["UnsupportedCapability", option]);
    expect(error.message).toContain(cause);
    expect(model.requests).toEqual([]);
  });

  test("readOnly with allow rules is refused if no other permission profile is allowed", async () => {
    const { agent, model } = await managedBed(
      'default_permissions = ":read-only"\nallowed_permission_profiles = { ":read-only" = true }',
    );
    addFiles(model.home, { ".codex/rules/default.rules": allowTouch });
    await expect(agent.run("Work.", { readOnly: true })).rejects.toMatchObject({
      message: expect.stringContaining("readOnly cannot hold"),
      option: "readOnly",
    });
    expect(model.requests).toEqual([]);
  });

  test("a rule that prompts is not answered for the user", async () => {
    const { agent, model, read } = await managedBed('allowed_approval_policies = ["on-request"]');
    const rule = 'prefix_rule(pattern=["touch"], decision="prompt")\n';
    addFiles(model.home, { ".codex/rules/default.rules": rule });
    expect(commands((await agent.run("Work.")).denied)).toEqual(["touch ran"]);
    expect(read("ran")).toBeUndefined();
  });
});
