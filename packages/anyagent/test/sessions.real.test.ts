import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { expect, test } from "vitest";
import { testBed } from "../../../test/real-cli.js";
import { jsonLines, setUp } from "./command.js";

/** Codex and Claude Code in one home, each with a model of its own. */
async function both(codexSteps, claudeSteps) {
  const bed = await setUp(codexSteps, codex, claude);
  const other = await testBed(claude, claudeSteps);
  const own = bed.model.options.env;
  const shared = Object.entries(other.model.options.env).filter(
    ([name]) => !(name in own) && name !== "PATH",
  );
  const anyagent = (args, env = {}) =>
    bed.anyagent(args, { env: { ...Object.fromEntries(shared), ...env } });
  return { ...bed, anyagent, toCodex: bed.model.requests, toClaude: other.model.requests };
}

test("--continue and history find the agent of a session, whatever the default is", async () => {
  const { anyagent, toCodex, toClaude } = await both(
    [{ say: "Noted.", times: 3 }],
    [{ say: "Looking.", shell: "ls" }, { say: "An \x1b[2Jibis." }, { say: "Still an ibis." }],
  );
  const env = { ANYAGENT_AGENT: "codex:small" };
  const first = await anyagent(["run", "--json", "The tern."], env);
  const { sessionId } = jsonLines(first).at(-1).result;
  await anyagent(["run", "--agent", "claude", "The ibis."], env);
  await anyagent(["run", "--continue", "Which bird?"], env);
  expect([toCodex.length, toCodex[0].model]).toEqual([1, "small"]);
  expect(toClaude[2].text).toMatch(/The ibis.*Which bird/s);
  expect(toClaude[2].model).not.toBe("small");

  expect((await anyagent(["history"], env)).stdout).toBe(
    "> The ibis.\n\nLooking.\n› bash ls\nAn ibis.\n\n> Which bird?\n\nStill an ibis.\n",
  );
  const byId = await anyagent(["history", sessionId, "--json"]);
  expect(JSON.parse(byId.stdout)).toMatchObject([{ prompt: "The tern." }]);
  const unknown = await anyagent(["history", "no-such-id", "--json"]);
  expect([unknown.exitCode, jsonLines(unknown)]).toMatchObject([
    8,
    [{ error: { reason: "session-not-found" } }],
  ]);

  await anyagent(["run", "--continue", "--agent", "codex", "--model", "large", "Again."]);
  await anyagent(["run", "--continue", "Once more."], env);
  expect(toCodex.map(({ model }) => model)).toEqual(["small", "large", "small"]);
  expect(toCodex[2].text).toMatch(/The tern.*Again.*Once more/s);
});

test("a signed-out agent keeps its session, and a broken one is named and passed over", async () => {
  const { anyagent, toCodex, folder } = await both(
    [{ say: "Noted.", times: 2 }],
    [{ say: "Yes." }],
  );
  await anyagent(["run", "-a", "codex", "The tern."]);
  await anyagent(["run", "-a", "claude", "The ibis."]);
  const signedOut = await anyagent(["run", "--continue", "Go."], { ANTHROPIC_API_KEY: undefined });
  expect([signedOut.exitCode, toCodex.length]).toEqual([6, 1]);

  const broken = join(folder("bin-codex-claude-code"), "opencode");
  writeFileSync(broken, "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  const { stdout, stderr } = await anyagent(["history"]);
  expect([stdout, stderr]).toEqual([
    expect.stringContaining("ibis"),
    expect.stringMatching(/^! .*opencode/),
  ]);
});

test("--model outranks the model in ANYAGENT_AGENT, and a bad value is named", async () => {
  const { anyagent, model } = await setUp([{ say: "Done." }], codex, claude);
  await anyagent(["run", "--model", "large", "Go."], { env: { ANYAGENT_AGENT: "codex:small" } });
  expect(model.requests[0].model).toBe("large");
  expect(await anyagent(["run", "Go."], { env: { ANYAGENT_AGENT: "nobody" } })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('ANYAGENT_AGENT is "nobody"'),
  });
});
