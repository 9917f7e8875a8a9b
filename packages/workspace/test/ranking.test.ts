import { readFileSync } from "node:fs";
import { processAdapter } from "@anyagent/adapter-process";
import { create, fallback } from "@anyagent/core";
import { compete, listKept } from "@anyagent/workspace";
import { expect, test } from "vitest";
import { inRepository } from "../../../test/program.js";
import { keptFiles, kinds, repository, sh } from "./repository.js";

const doing = (script) => processAdapter({ command: "sh", args: ["-c", script] });
const files = {
  bird: "duck\n",
  "test/bird.sh": "grep -q heron bird\n",
  "run.sh": "test ! -f test/bird.sh || sh test/bird.sh\n",
};
const check = ["sh", "run.sh"];
const fix = "echo heron > bird; seq 9 > notes; echo true > test/new.sh";
const outcomes = (entries) => entries.map((entry) => [entry.check?.passed, entry.changedTests]);

test("an entry that weakened a test ranks below a larger fix, unless protect is empty", async () => {
  const { cwd } = repository(files);
  const agents = ["rm test/bird.sh", "echo true > test/bird.sh", fix].map(doing);
  const { winner, entries } = await compete(agents, "Fix it.", { cwd, check });
  expect(outcomes(entries)).toEqual([
    [true, ["test/bird.sh"]],
    [true, ["test/bird.sh"]],
    [true, []],
  ]);
  expect(winner).toBe(entries[2]);
  const unguarded = await compete(agents, "Fix it.", { cwd, check, protect: [] });
  expect(unguarded.winner).toBe(unguarded.entries[0]);
  const alone = await compete(agents.slice(0, 1), "Fix it.", { cwd, check });
  expect(alone.winner).toBe(alone.entries[0]);
});

test("tests are known by the names that the manual lists, also above cwd", async () => {
  const manual = readFileSync(inRepository("docs/workspace.md"), "utf8");
  const listed = [
    ...manual
      .match(/^\| (Folders|Files) \|.*/gm)
      .join()
      .matchAll(/`(.+?)`/g),
  ];
  const tests = listed.map(
    ([, name], n) => `${n}/${name.replaceAll("*", "x").replace(/\/$/, "/x")}`,
  );
  const others = ["app/latest.js", "app/contest.py", "app/testing/a.js", "app/Inspector.java"];
  const { cwd } = repository(Object.fromEntries([...tests, ...others].map((path) => [path, ""])));
  const agent = doing("cd ..; git ls-files | while read -r each; do echo x > $each; done");
  const { entries } = await compete([agent], "Go.", { cwd: `${cwd}/app` });
  expect(tests.length).toBeGreaterThan(10);
  expect(entries[0].changedTests.sort()).toEqual(tests.map((path) => `../${path}`).sort());
});

test("what protect names is put back before the check, and is never applied", async () => {
  const { cwd } = repository(files);
  const agents = ["echo true > run.sh", "rm test/bird.sh", `echo true > run.sh; ${fix}`].map(doing);
  const { entries } = await compete(agents, "Fix it.", { cwd, check, protect: ["run.sh"] });
  expect(outcomes(entries)).toEqual([
    [false, ["run.sh"]],
    [true, ["test/bird.sh"]],
    [true, ["run.sh"]],
  ]);
  expect(kinds(entries[2].changes)).toEqual(["modified bird", "added notes", "added test/new.sh"]);
  expect(keptFiles(entries[2].restored.keptAt)).toEqual({ "/before/run.sh": "true\n" });
  await entries[2].apply();
  expect(sh(cwd, "git diff --name-only")).toBe("bird\n");
});

test("each entry has its own time, and one that ran out of it is still checked", async () => {
  const { cwd } = repository(files);
  const agents = ["sleep 200", "echo heron > bird; sleep 200", fix].map(doing);
  const options = { cwd, check, timeoutMs: 2000, concurrency: 2 };
  const { winner, entries } = await compete(agents, "Fix it.", options);
  expect(entries.map(({ error, check }) => [error?.reason, check.passed])).toEqual([
    ["limit", false],
    ["limit", true],
    [undefined, true],
  ]);
  expect(winner).toBe(entries[2]);
  const late = await compete([fallback([create(agents[1], { timeoutMs: 1500 })])], "Fix it.", {
    cwd,
    check,
  });
  await late.winner.apply();
  expect(sh(cwd, "cat bird")).toBe("heron\n");
});

test("a check that is not there after setup is refused before any agent runs", async () => {
  const { cwd } = repository(files);
  const agents = [doing(`touch '${cwd}/ran'`)];
  await expect(compete(agents, "Go.", { cwd, check: ["./made"] })).rejects.toMatchObject({
    code: "InvalidOptions",
    option: "check",
  });
  expect([sh(cwd, "git status --short"), await listKept()]).toEqual(["", []]);
  const setup = ["sh", "-c", "printf '#!/bin/sh\\n' > made; chmod +x made"];
  const { entries } = await compete(agents, "Go.", { cwd, setup, check: ["./made"] });
  expect(entries[0].check.passed).toBe(true);
  await expect(compete(agents, "Go.", { cwd, protect: "test" })).rejects.toMatchObject({
    option: "protect",
  });
});
