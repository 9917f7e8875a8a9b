import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { expect, test } from "vitest";
import { environmentWith, runOnTerminal, runProgram } from "../../../test/program.js";
import { testBed } from "../../../test/real-cli.js";
import { sh } from "../../workspace/test/repository.js";

const cli = "packages/anyagent/dist/cli.js";
const patience = { timeout: 60_000, interval: 5 };

/** A project in which the agent runs `shell`, and then ends with `last`. */
async function project(shell, last = { say: "Done." }) {
  const bed = await testBed(codex, [{ shell }, last]);
  bed.add({ ".gitignore": ".env\n", "pkg/a": "broken\n" });
  sh(bed.cwd, "git init -q; git add -A; git commit -qm first");
  const options = { cwd: bed.cwd, env: environmentWith(bed, codex) };
  const anyagent = (...args) => runProgram(cli, args, options);
  const kept = async () => JSON.parse((await anyagent("kept", "--json")).stdout);
  return { bed, options, anyagent, kept };
}

test("--review names an ignored file without showing it, and applies it", async () => {
  const { bed, options, kept } = await project("echo KEY=$((6 * 7))x > .env");
  const run = runOnTerminal(cli, ["run", "--review", "Go."], options);
  await expect.poll(() => run.seen.stdout, patience).toMatch(/added \.env.*Apply these/s);
  run.child.stdin.write("y");
  const { stdout, exitCode } = await run;
  expect(stdout).not.toContain("42x");
  expect([exitCode, bed.read(".env"), await kept()]).toEqual([0, "KEY=42x\n", []]);
});

test("--review in a subfolder saves a patch that applies there, until `kept clear`", async () => {
  const { bed, anyagent, kept } = await project("echo fixed > a");
  const { stderr } = await anyagent("run", "--review", "--cwd", "pkg", "Go.");
  const [, patch] = /saved at (.*)/.exec(stderr);
  expect(sh(join(bed.cwd, "pkg"), `git apply ${patch}; cat a`)).toBe("fixed\n");
  const [{ id, path }] = await kept();
  expect((await anyagent("kept")).stdout).toMatch(new RegExp(`${id} +work .*/pkg +${path}`));
  for (const wrong of [[], ["nothing"], [id, "--all"]])
    expect((await anyagent("kept", "clear", ...wrong)).exitCode).toBe(2);
  expect(existsSync(patch)).toBe(true);
  await anyagent("kept", "clear", id);
  expect([existsSync(path), await kept()]).toEqual([false, []]);
});

test("--review keeps the work beside a 140 MB log", async () => {
  const log = "yes 'a line of a long log, as a build writes it' | head -c 140000000 > out.txt";
  const { anyagent } = await project(`echo fixed > pkg/a; ${log}`);
  const { stderr, exitCode } = await anyagent("run", "--review", "Go.");
  expect([exitCode, stderr.includes("+fixed"), stderr.length < 1e6]).toEqual([0, true, true]);
  const [, path] = /kept at (.*)/.exec(stderr);
  expect(sh(path, "cat files/pkg/a; wc -c < files/out.txt")).toBe("fixed\n140000000\n");
});

test("--review keeps the work of a run that fails", async () => {
  const { anyagent } = await project("echo half > pkg/a", { fail: 400 });
  const { stdout, stderr, exitCode } = await anyagent("run", "--review", "--json", "Go.");
  const { error } = JSON.parse(stdout.trim().split("\n").at(-1));
  expect([exitCode, sh(error.keptAt, "cat pkg/a")]).toEqual([1, "half\n"]);
  expect(stderr).toContain("The work is kept at");
});

test.each([
  ["run", "--review"],
  ["compare", "--agent=codex"],
])("a second Ctrl+C in %s %s says where the work is", async (...args) => {
  const script = "trap '' TERM INT; echo half > pkg/a; touch $HOME/started; sleep 200";
  const { options, anyagent, kept } = await project(script);
  const run = anyagent(...args, "Go.");
  await expect.poll(() => existsSync(join(options.env.HOME, "started")), patience).toBe(true);
  run.child.kill("SIGINT");
  await sleep(20);
  run.child.kill("SIGINT");
  const { stderr, exitCode } = await run;
  const [{ path }] = await kept();
  expect([exitCode, stderr]).toEqual([130, expect.stringContaining(`kept at ${path}`)]);
  expect(sh(path, "find . -name a -exec cat {} +")).toBe("half\n");
});

test("compare with no winner says where each entry's work is", async () => {
  const { anyagent } = await project("echo wrong > pkg/a");
  const { stderr, exitCode } = await anyagent("compare", "-a", "codex", "--check", "false", "Go.");
  const [, path] = /work of codex is kept at (.*)/.exec(stderr);
  expect([exitCode, sh(path, "cat files/pkg/a")]).toEqual([1, "wrong\n"]);
});

test("Ctrl+C during compare --apply leaves no half", async () => {
  const { bed, anyagent } = await project("mkdir new; cd new; seq 1000 | xargs touch");
  const run = anyagent("compare", "-a", "codex", "--apply", "Go.");
  const quickly = { ...patience, interval: 1 };
  await expect.poll(() => existsSync(join(bed.cwd, "new")), quickly).toBe(true);
  run.child.kill("SIGINT");
  await run;
  expect([readdirSync(join(bed.cwd, "new")).length, readdirSync(bed.cwd).sort()]).toEqual([
    1000,
    [".git", ".gitignore", "new", "pkg"],
  ]);
});
