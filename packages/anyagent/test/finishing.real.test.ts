import { readFileSync } from "node:fs";
import { wiring as codex } from "@anyagent/adapter-codex/testing";
import { expect, test } from "vitest";
import { sh } from "../../workspace/test/repository.js";
import { jsonLines, patience, setUp } from "./command.js";

const check = ["--check", "sh test/check.sh"];
const fix = [{ shell: "echo fixed > a.txt; echo note > b.txt" }, { say: "Fixed." }];
const cheat = [{ shell: "echo true > test/check.sh" }, { say: "Easy." }];
const script = 'echo "maxTokens is $(cat a.txt)"; grep -q fixed a.txt\n';

async function project(steps) {
  const bed = await setUp(steps, codex);
  bed.add({ "a.txt": "broken\n", "test/check.sh": script });
  sh(bed.cwd, "git init -q; git add -A; git commit -qm first");
  sh(bed.cwd, "echo ignored > .git/info/exclude; cp /bin/true ignored");
  return bed;
}

test("--check goes on until it passes, and shows each check and each restored file", async () => {
  const { anyagent, model, read } = await project([...cheat, ...fix]);
  const protect = ["--protect", "test/**", "--protect", "*.lock"];
  const { stdout, stderr, exitCode } = await anyagent(["run", ...check, ...protect, "Fix it."]);
  expect([stdout, exitCode, read("test/check.sh")]).toEqual(["Fixed.\n", 0, script]);
  expect(stderr).toMatch(
    /^Easy\.\n! restored test\/check.sh\n.*kept at.*\n› check 1: sh test\/check.sh\n.*is broken\n +check failed with exit code 1\n[\s\S]*^Fixed\.\n› check 2: .*\n +check passed/m,
  );
  expect(model.requests[2].text).toContain("maxTokens is broken");
});

test("--review --apply applies work that passed, and keeps work that did not", async () => {
  const { anyagent, read } = await project([
    ...[{ shell: "echo worse > a.txt; echo true > test/check.sh" }, { say: "Tried." }],
    ...fix,
  ]);
  const limits = ["--attempts", "1", "--protect", "test"];
  const args = ["run", "--review", "--apply", "--json", ...check, ...limits, "Fix it."];
  const failed = await anyagent(args);
  const { error } = jsonLines(failed).at(-1);
  expect([failed.exitCode, error.reason, read("a.txt")]).toEqual([18, "check-failed", "broken\n"]);
  expect(error.message).toMatch(/maxTokens is worse\n.* raise --attempts\./);
  expect(readFileSync(`${error.keptAt}/a.txt`, "utf8")).toBe("worse\n");

  const passed = await anyagent(args);
  expect(jsonLines(passed).slice(-2)).toMatchObject([{ applied: {} }, { type: "done" }]);
  expect([passed.exitCode, read("a.txt")]).toEqual([0, "fixed\n"]);
});

test("a conflict ends in an error line that has the answer and the work", async () => {
  const { anyagent, model, read, cwd } = await project([]);
  model.script([{ shell: `echo theirs > a.txt; echo mine > '${cwd}/a.txt'` }, { say: "Fixed." }]);
  const run = await anyagent(["run", "--review", "--apply", "--json", "Fix it."]);
  expect(jsonLines(run).at(-1)).toMatchObject({
    error: { reason: "conflict", keptAt: expect.any(String) },
    result: { text: "Fixed." },
    changes: [{ path: "a.txt" }],
  });
  expect([run.exitCode, read("a.txt")]).toEqual([19, "mine\n"]);

  const [, advised] = /`anyagent (.*)`/.exec(jsonLines(run).at(-1).error.message);
  sh(cwd, "git checkout -q a.txt");
  await anyagent(advised.split(" "));
  expect(read("a.txt")).toBe("theirs\n");
});

test.each([
  [["run", "--check", 'pytset -k "a b"'], '"pytset", which was not found'],
  [["run", "--check", "./a.txt"], '"./a.txt"'],
  [["run", "--check", "test/"], '"test/"'],
  [["run", "--review", "--setup", "true", "--check", "pytset"], '"pytset"'],
  [["compare", "-a", "codex", "--check", "pytset && true"], '"pytset"'],
  [["compare", "-a", "codex", "--setup", "true", "--check", "pytset -q"], '"pytset"'],
  [["compare", "-a", "codex", "--check", "./ignored"], '"./ignored"'],
  [["run", "--check", " "], "must be a command"],
  [["run", "--attempts", "2"], "--attempts needs --check."],
  [["run", "--protect", "test"], "--protect needs --check."],
  [["run", "--apply"], "--apply needs --review."],
  [["run", ...check, "--attempts", "0"], "--attempts must be"],
  [["run", ...check, "--protect", "../x"], "--protect must be"],
  [["run", ...check, "--read-only"], "--read-only cannot be combined with --check."],
  [["compare", "-a", "codex", "--protect", "../x"], "--protect must be"],
  [["compare", "-a", "codex", "--protect", "a", "--no-protect"], "cannot be used with"],
])("%j is refused before anything is spent", async (args, words) => {
  const { anyagent, model } = await project([]);
  const run = await anyagent([...args, "--json", "Fix it."]);
  const { message, advice = message } = jsonLines(run).at(-1).error;
  expect(message).toContain(words);
  expect(message.split(advice)).toHaveLength(2);
  expect([run.exitCode, model.requests.length]).toEqual([2, 0]);
});

test.each([
  [["--check", "cd test && test -f check.sh"]],
  [["--check", "pytset || true"]],
  [["--check", "MODE=ci true"]],
  [["--review", "--setup", "echo true > made; chmod +x made", "--check", "./made"]],
])("%j is a check that the shell can pass", async (args) => {
  const { anyagent } = await project([{ say: "Fine." }]);
  expect(await anyagent(["run", ...args, "Look."])).toMatchObject({ exitCode: 0 });
});

const compare = ["compare", "-a", "codex:a", "-a", "codex:b", "--concurrency", "1", ...check];

test("compare ranks an entry that changed a test last, unless --no-protect", async () => {
  const honest = [{ shell: "echo fixed > a.txt; seq 9 > b.txt" }, { say: "Fixed." }];
  const { anyagent } = await project([...cheat, ...honest, ...cheat, ...honest]);
  expect((await anyagent([...compare, "Fix it."])).stdout).toMatch(
    /codex:a +passed, but changed tests \(test\/check.sh\) .*\ncodex:b +passed \(winner\)/,
  );
  const { stdout } = await anyagent([...compare, "--no-protect", "--json", "Fix it."]);
  expect(JSON.parse(stdout)).toMatchObject({ winner: 0, entries: [{ changedTests: [] }, {}] });
});

test("compare gives each entry its own --timeout, and one that reached it can win", async () => {
  const { anyagent, read } = await project([fix[0], { hang: true }, ...cheat]);
  const flags = ["--timeout", "8s", "--protect", "*.sh", "--apply", "--json"];
  const { stdout, exitCode } = await anyagent([...compare, ...flags, "Fix it."]);
  expect(JSON.parse(stdout)).toMatchObject({
    winner: 0,
    applied: {},
    entries: [
      { reason: "limit", error: expect.stringContaining("--timeout"), check: { passed: true } },
      { text: "Easy.", changedTests: ["test/check.sh"] },
    ],
  });
  expect([exitCode, read("a.txt")]).toEqual([0, "fixed\n"]);
});

test.each([
  ["run --review", ["SIGTERM"]],
  ["run --review", ["SIGINT", "SIGTERM"]],
  ["compare -a codex", ["SIGTERM"]],
  ["compare -a codex", ["SIGINT", "SIGTERM"]],
])("%s --json, stopped by %j, says where the work is", async (command, signals) => {
  const { anyagent, model, read, cwd } = await project([]);
  model.script([{ shell: `echo half > a.txt; touch '${cwd}/started'; sleep 200` }]);
  const run = anyagent([...command.split(" "), "--json", "Fix it."]);
  await expect.poll(() => read("started"), patience).toBe("");
  for (const signal of signals) run.child.kill(signal);
  const ended = await run;
  const { error } = jsonLines(ended).at(-1);
  expect([ended.exitCode, error]).toMatchObject([
    130,
    { code: "Aborted", keptAt: expect.any(String) },
  ]);
  expect(sh(error.keptAt, "grep -rl half .")).not.toBe("");
});

test("--json has an error line when a signal comes before the run", async () => {
  const { anyagent } = await project([]);
  const run = anyagent(["run", "--json", "-"], { input: null });
  // More than a pipe holds, so the command is reading by the time that it has been taken.
  await new Promise((resolve) => run.child.stdin.write("x".repeat(2 ** 21), resolve));
  run.child.kill("SIGTERM");
  expect(jsonLines(await run)).toMatchObject([{ error: { code: "Aborted" } }]);
});

test("a terminal shows the end of a running command's output, as text and without secrets", async () => {
  const { onTerminal, add } = await project([{ shell: "sh noisy.sh" }, { say: "Done." }]);
  add({
    "noisy.sh": String.raw`sleep 1; seq -f 'row %g.' 5000; echo "$MY_TOKEN"
printf '\033]0;title\007\033[2J10%%\r99%% of it\n'; until [ -e seen ]; do sleep 0.1; done`,
  });
  const run = onTerminal(["run", "--env", "MY_TOKEN=hush-hush-123", "Work."]);
  await expect.poll(() => run.seen.stdout, patience).toContain("│ 99% of it");
  add({ seen: "" });
  const { stdout } = await run;
  expect(stdout).toContain("│ row 5000.");
  for (const text of ["\x1b]0", "\x1b[2J", "hush-hush"]) expect(stdout).not.toContain(text);
  const erased = stdout.split("\r\x1b[").map((frame) => Number(/^(\d+)A/.exec(frame)?.[1] ?? 0));
  expect(Math.max(...erased)).toBe(6);
});
