import { readdirSync, readFileSync } from "node:fs";
import { wiring as claude } from "@anyagent/adapter-claude-code/testing";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { snapshot } from "@anyagent/workspace";
import { expect, test } from "vitest";
import { environmentWith, runOnTerminal, runProgram } from "../../../test/program.js";
import { lacksSandbox, testBed } from "../../../test/real-cli.js";
import { isolateMachine, sh, state } from "../../workspace/test/repository.js";

const cli = "packages/anyagent/dist/cli.js";
const patience = { timeout: 60_000 };
const fix = [{ shell: "echo fixed > a.txt" }, { say: "Fixed." }];

async function inRepository(wiring, steps) {
  const bed = await testBed(wiring, steps);
  sh(
    bed.cwd,
    "git init -q; echo broken > a.txt; git add -A; git commit -qm first; echo mine > untracked",
  );
  return bed;
}

test.each([
  ["Claude Code", claude],
  ["Codex", codex],
])("%s: a snapshot undoes an aborted run", async (_name, wiring) => {
  const { agent, cwd, read } = await inRepository(wiring, [
    { shell: "rm untracked; echo half > a.txt; sleep 200" },
  ]);
  const original = state(cwd);
  isolateMachine();
  await using before = await snapshot(cwd);
  const run = agent.run("Work.");
  await expect.poll(() => read("a.txt"), patience).toBe("half\n");
  run.abort();
  await expect(run).rejects.toMatchObject({ code: "Aborted" });
  expect((await before.changes()).map(({ path }) => path)).toEqual(["a.txt", "untracked"]);
  await (await before.restore()).close();
  expect(state(cwd)).toEqual(original);
});

test("run --review applies only after a yes, and otherwise saves the diff", async () => {
  const bed = await inRepository(codex, [...fix, ...fix]);
  const options = { cwd: bed.cwd, env: environmentWith(bed, codex) };
  const { stdout, stderr } = await runProgram(cli, ["run", "--review", "Fix it."], options);
  expect([stdout, bed.read("a.txt")]).toEqual(["Fixed.\n", "broken\n"]);
  expect(readFileSync(/saved at (.*)/.exec(stderr)[1], "utf8")).toContain("+fixed");

  const run = runOnTerminal(cli, ["run", "--review", "Fix it."], options);
  await expect.poll(() => run.seen.stdout, patience).toMatch(/\+fixed.*Apply these/s);
  expect(bed.read("a.txt")).toBe("broken\n");
  run.child.stdin.write("y");
  expect([(await run).exitCode, bed.read("a.txt")]).toEqual([0, "fixed\n"]);
});

test("run --review --json gives the diff and where it is kept", async () => {
  const bed = await inRepository(codex, fix);
  const options = { cwd: bed.cwd, env: environmentWith(bed, codex) };
  const { stdout } = await runProgram(cli, ["run", "--review", "--json", "Mend it."], options);
  const [review, done] = stdout.trim().split("\n").slice(-2).map(JSON.parse);
  expect([review, done]).toMatchObject([
    { type: "review", changes: [{ path: "a.txt" }], diff: expect.stringContaining("+fixed") },
    { type: "done" },
  ]);
  expect(readFileSync(`${review.keptAt}/changes.patch`, "utf8")).toContain("+fixed");
});

test("compare gives each agent its own model, and with no winner ends in an error line", async () => {
  const bed = await inRepository(codex, [{ say: "No.", times: 2 }]);
  const options = { cwd: bed.cwd, env: environmentWith(bed, codex) };
  const args = "compare --json -a codex:small -a codex:team/large:8b Go.".split(" ");
  const { stdout, exitCode } = await runProgram(cli, args, options);
  const models = ["small", "team/large:8b"];
  expect(bed.model.requests.map(({ model }) => model).sort()).toEqual(models);
  expect([JSON.parse(stdout), exitCode]).toMatchObject([
    { type: "error", entries: models.map((model) => ({ model })) },
    1,
  ]);
});

test("compare runs two real CLIs, shows a table, and applies the winner", async () => {
  const bed = await inRepository(codex, [{ shell: "echo theirs > built" }, ...fix]);
  sh(bed.cwd, "echo built > .git/info/exclude; echo mine > built");
  const other = await testBed(claude, [
    { shell: "echo fixed > a.txt; seq 9 > extra" },
    { say: "Fixed." },
  ]);
  const env = { ...other.model.options.env, ...environmentWith(bed, codex, claude) };
  const args = [
    "compare",
    "-a",
    "claude",
    "-a",
    "codex",
    "--check",
    "grep -q fixed a.txt",
    "--apply",
    "Fix it.",
  ];
  const { stdout, stderr, exitCode } = await runProgram(cli, args, { cwd: bed.cwd, env });
  expect(stdout).toMatch(
    /claude-code +passed +2 +\+10 -1 .*\$0\.\d+\ncodex +passed \(winner\) +2 +\+1 -1/,
  );
  expect(stderr).toContain("codex: bash");
  const [, keptAt] = /Your ignored built stays. The agent's is kept at (.*)/.exec(stderr);
  expect([bed.read("built"), readFileSync(keptAt, "utf8")]).toEqual(["mine\n", "theirs\n"]);
  expect([exitCode, bed.read("a.txt"), bed.read("extra")]).toEqual([0, "fixed\n", undefined]);
});

test.skipIf(lacksSandbox)(
  "run --review --sandbox confines the setup and the agent, and names the flag that widens it",
  async () => {
    const bed = await inRepository(codex, []);
    const outside = bed.folder("outside");
    bed.model.script([
      { shell: `git tag mine && echo fixed > a.txt; touch ${outside}/by-agent` },
      { say: "Fixed." },
    ]);
    const args = [
      "run",
      "--review",
      "--sandbox",
      "--setup",
      `touch ${outside}/by-setup; true`,
      "Fix it.",
    ];
    const { stdout, stderr } = await runProgram(cli, args, {
      cwd: bed.cwd,
      env: environmentWith(bed, codex),
    });
    expect(stdout + stderr).toContain("+fixed");
    expect(stderr).toMatch(/by-agent.*--sandbox-write/);
    expect(readdirSync(outside)).toEqual([]);
  },
);

test.skipIf(lacksSandbox)(
  "run --sandbox commits only with the flag that its warning names",
  async () => {
    const bed = await inRepository(codex, []);
    const env = environmentWith(bed, codex);
    const run = (flag) => {
      bed.model.script([{ shell: "git tag mine" }, { say: "Tagged." }]);
      return runProgram(cli, ["run", flag, "Tag it."], { cwd: bed.cwd, env });
    };
    expect((await run("--sandbox")).stderr).toContain("with --sandbox-git-write.");
    expect(bed.read(".git/refs/tags/mine")).toBeUndefined();
    await run("--sandbox-git-write");
    expect(bed.read(".git/refs/tags/mine")).toMatch(/^\w{40}/);
  },
);
