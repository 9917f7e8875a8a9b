import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { processAdapter } from "@anyagent/adapter-process";
import { describe, expect, test } from "vitest";
import { compete, isolate } from "../src/index.js";
import { isolateMachine, kinds, repository, sh, state, write } from "./repository.js";

const lines = "1\n2\n3\n4\n5\n6\n7\n";
const worktrees = (cwd) => sh(cwd, "git worktree list").trim().split("\n").length;

describe("isolate", () => {
  test("starts with the user's work, runs setup, and applies only the agent's changes", async () => {
    const { cwd, temp } = repository({ ".gitignore": "deps\n", a: lines, gone: "g", old: "o" });
    sh(cwd, "rm gone; echo 8 >> a; echo u > untracked; chmod 600 untracked");
    const original = state(cwd);
    write(cwd, { deps: "mine" });
    const copy = await isolate(cwd, { setup: ["sh", "-c", "echo l > lock"] });
    expect(state(copy.path)).toEqual({ ...original, "/lock": "100644 l\n" });
    expect(sh(copy.path, "git log --format=%s; git diff --name-only")).toBe("first\na\ngone\n");
    sh(
      copy.path,
      "sed -i s/1/one/ a; rm old; mkdir new; echo n > new/n; git add -A; git commit -qm agent",
    );
    expect(kinds(await copy.changes())).toEqual(["modified a", "added new/n", "deleted old"]);
    expect(await copy.diff()).toContain("-1\n+one\n");
    sh(cwd, "sed -i s/7/seven/ a");
    await copy.apply();
    await copy.close();
    expect(readFileSync(join(cwd, "a"), "utf8")).toBe("one\n2\n3\n4\n5\n6\nseven\n8\n");
    expect(readdirSync(cwd).sort()).toEqual([
      ".git",
      ".gitignore",
      "a",
      "deps",
      "new",
      "untracked",
    ]);
    expect([readdirSync(temp), worktrees(cwd), sh(cwd, "git log --all --format=%s")]).toEqual([
      [],
      1,
      "first\n",
    ]);
  });

  test("on a conflict it names the files, changes none, and keeps the copy", async () => {
    const { cwd } = repository({ a: lines, b: "b", c: "c", d: "d" });
    const copy = await isolate(cwd);
    sh(
      copy.path,
      "sed -i s/1/theirs/ a; echo fine > b; rm c; echo t > d; echo t > new; mkdir e; echo t > e/f",
    );
    sh(cwd, "sed -i s/1/mine/ a; echo m > c; rm d; echo m > new; ln -s .. e");
    const mine = state(cwd);
    await expect(copy.apply()).rejects.toThrow(`a, c, d, new, e. The copy is kept at ${copy.path}`);
    await copy.close();
    expect([state(cwd), existsSync(copy.path)]).toEqual([mine, true]);
    await copy.close({ force: true });
    expect([existsSync(copy.path), worktrees(cwd)]).toEqual([false, 1]);
  });

  test("from a subfolder it copies the whole repository, and loses no change beside it", async () => {
    const { cwd } = repository({ lock: "l", "pkg/a": "a" });
    await using copy = await isolate(join(cwd, "pkg"));
    sh(copy.path, "echo 1 > a; echo 2 > ../lock");
    expect(kinds(await copy.changes())).toEqual(["modified ../lock", "modified a"]);
    await copy.apply();
    expect(sh(cwd, "cat pkg/a lock")).toBe("1\n2\n");
  });

  test.each([
    ["no repository", ""],
    ["no commits", "git init -q"],
  ])("works with %s", async (_name, setUp) => {
    const { base } = isolateMachine();
    sh(base, `echo a > a; ${setUp}`);
    await using copy = await isolate(base);
    sh(copy.path, "echo b >> a");
    await copy.apply();
    expect([sh(base, "cat a"), existsSync(join(base, ".git"))]).toEqual(["a\nb\n", setUp !== ""]);
  });

  test("a submodule's files come along", async () => {
    const { cwd } = repository(
      { "sub/s": "s" },
      "(cd sub; git init -q; git add -A; git commit -qm first);",
    );
    await using copy = await isolate(cwd);
    sh(copy.path, "echo + >> sub/s");
    await copy.apply();
    expect(sh(cwd, "cat sub/s")).toBe("s+\n");
  });

  test("twenty copies at once", async () => {
    const { cwd, temp } = repository({ a: "a" });
    const copies = await Promise.all(Array.from({ length: 20 }, () => isolate(cwd)));
    for (const [n, { path }] of copies.entries()) write(path, { [`file-${n}`]: "x" });
    await Promise.all(copies.map((copy) => copy.apply().then(() => copy.close())));
    expect([readdirSync(cwd).length, readdirSync(temp), worktrees(cwd)]).toEqual([22, [], 1]);
  });

  test("a setup that fails says why, and leaves nothing", async () => {
    const { cwd, temp } = repository({ a: "a" });
    await expect(isolate(cwd, { setup: ["sh", "-c", "echo wh''y; exit 1"] })).rejects.toThrow(
      "why",
    );
    await expect(isolate(cwd, { setup: "npm ci" })).rejects.toMatchObject({
      code: "InvalidOptions",
    });
    expect([readdirSync(temp), worktrees(cwd)]).toEqual([[], 1]);
  });
});

describe("compete", () => {
  const doing = (script) => processAdapter({ command: "sh", args: ["-c", script] });
  const check = ["sh", "-c", "touch coverage; grep -q fixed a"];

  test("the smallest change that passes wins, and one failure does not stop the rest", async () => {
    const { cwd, temp } = repository({ a: "broken\n" });
    const agents = [
      "echo fixed > a; seq 5 > b",
      "exit 1",
      "echo wrong > a",
      "true",
      "echo fixed > a",
    ].map(doing);
    const { winner, entries } = await compete(agents, "Fix it.", { cwd, check });
    expect(entries.map((entry) => entry.error?.code ?? entry.check.passed)).toEqual([
      true,
      "Invocation",
      false,
      false,
      true,
    ]);
    expect(winner).toBe(entries[4]);
    expect([sh(cwd, "cat a"), readdirSync(temp), worktrees(cwd)]).toEqual(["broken\n", [], 1]);
    await winner.apply();
    expect(sh(cwd, "ls; cat a")).toBe("a\nfixed\n");
    const error = await entries[2].apply().catch((thrown) => thrown);
    expect(readFileSync(error.raw.keptAt, "utf8")).toContain("+wrong");
  });

  test("concurrency is bounded, and the caller can rank", async () => {
    const { cwd } = repository({ a: "a" });
    let [active, most] = [0, 0];
    const onProgress = (_index, { stage }) => {
      active += { setup: 1, finished: -1 }[stage] ?? 0;
      most = Math.max(most, active);
    };
    const agents = ["true", "true", "true", "true"].map(doing);
    const { winner, entries } = await compete(agents, "Go.", {
      cwd,
      concurrency: 2,
      onProgress,
      rank: (all) => all.reverse(),
    });
    expect([most, winner]).toEqual([2, entries[3]]);
    expect((await compete(agents.slice(3), "Go.", { cwd })).winner).toBeUndefined();
    await expect(compete(agents, "Go.", { cwd, chek: [] })).rejects.toThrow(
      'Unknown option "chek"',
    );
  });

  test("abort stops all and cleans up", async () => {
    const { cwd, temp } = repository({ a: "a" });
    const controller = new AbortController();
    const onProgress = (_index, { event }) => event && controller.abort();
    const agents = Array.from({ length: 4 }, () => doing("echo started; sleep 1000"));
    await expect(
      compete(agents, "Go.", { cwd, onProgress, signal: controller.signal }),
    ).rejects.toMatchObject({ code: "Aborted" });
    expect([readdirSync(temp), worktrees(cwd)]).toEqual([[], 1]);
  });
});

test("a copy can be applied again after more work", async () => {
  const { cwd } = repository({ a: lines, b: "b\n", c: "c\n" });
  await using copy = await isolate(cwd);
  sh(copy.path, "sed -i s/1/one/ a; echo x > b; rm c; echo n > new; echo t > temporary");
  await copy.apply();
  sh(copy.path, "sed -i s/one/uno/ a; git checkout -q b c; echo m > new; rm temporary");
  await copy.apply();
  expect(state(cwd)).toEqual(state(copy.path));
  write(cwd, { new: "mine" });
  await copy.apply();
  expect(readFileSync(join(cwd, "new"), "utf8")).toBe("mine");
});

test("bad options are refused before any copy is made", async () => {
  const { cwd, temp } = repository({ a: "a" });
  for (const sandbox of ["yes", { network: "example.com" }]) {
    await expect(isolate(cwd, { setup: ["true"], sandbox })).rejects.toMatchObject({
      code: "InvalidOptions",
      option: "sandbox",
    });
  }
  await expect(isolate(cwd, { setUp: ["true"] })).rejects.toThrow('Unknown option "setUp"');
  const agents = [processAdapter({ command: "true" })];
  for (const checkTimeoutMs of [0, Number.POSITIVE_INFINITY]) {
    await expect(compete(agents, "Go.", { cwd, check: ["true"], checkTimeoutMs })).rejects.toThrow(
      '"checkTimeoutMs" must be',
    );
  }
  expect(readdirSync(temp)).toEqual([]);
});
