import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { isolate, listKept, snapshot } from "../src/index.js";
import { inHost } from "./host.js";
import { keptFiles, repository, sh, state, write } from "./repository.js";

const edits = "echo 1 > a; echo 2 > dir/b; rm c; mkdir c; echo 3 > c/new";

/** A project, its state before and after a job, and a program that does the job after `first`. */
function prepare(job, first) {
  const { cwd } = repository({ a: "a\n", "dir/b": "b\n", c: "c\n" });
  sh(cwd, `echo mine >> a; cp -r . ../edited; cd ../edited; ${edits}`);
  const [original, edited] = [state(cwd), state(`${cwd}/../edited`)];
  const program = {
    apply: `const copy = await isolate("."); sh(copy.path, "${edits}"); ${first}; await copy.apply();`,
    restore: `const before = await snapshot("."); sh(".", "${edits}"); ${first}; await before.restore();`,
  }[job];
  const [start, end] = job === "apply" ? [original, edited] : [edited, original];
  return { cwd, start, end, program };
}

describe.each(["apply", "restore"])("%s", (job) => {
  test.each(["SIGINT", "SIGTERM", "SIGHUP"])(
    "is finished before %s ends the host",
    async (name) => {
      const { cwd, end, program } = prepare(job, `signalAtRename(4, "${name}")`);
      const { signal, stderr } = await inHost(cwd, program);
      expect([signal, state(cwd)], stderr).toEqual([name, end]);
    },
  );

  test("is finished before the host's own listener exits", async () => {
    const listen = 'process.on("SIGINT", () => process.exit(7)); signalAtRename(4, "SIGINT")';
    const { cwd, end, program } = prepare(job, listen);
    expect([(await inHost(cwd, program)).exitCode, state(cwd)]).toEqual([7, end]);
  });

  test("killed at any step is undone or finished by the next call", async () => {
    const outcomes = [];
    for (let step = 1; ; step++) {
      const { cwd, start, end, program } = prepare(job, `signalAtRename(${step}, "SIGKILL")`);
      if ((await inHost(cwd, program)).signal !== "SIGKILL") break;
      await (await snapshot(cwd)).close();
      expect([start, end]).toContainEqual(state(cwd));
      outcomes.push(state(cwd)["/a"] === end["/a"]);
    }
    // An apply also records in its copy that it is done.
    expect(outcomes).toEqual([false, ...Array(job === "apply" ? 9 : 8).fill(true)]);
  });

  test("killed is not finished over a later edit, and the error names the backup", async () => {
    const { cwd, start, program } = prepare(job, 'signalAtRename(5, "SIGKILL")');
    await inHost(cwd, program);
    write(cwd, { a: "later\n" });
    const error = await isolate(cwd).catch((thrown) => thrown);
    expect(error).toMatchObject({ raw: { conflicts: ["a"] } });
    expect(error.message).toContain(error.keptAt);
    expect(keptFiles(error.keptAt)).toMatchObject({ "/before/a": start["/a"].slice(7) });
    expect(sh(cwd, "cat a")).toBe("later\n");
    expect((await listKept()).map(({ path }) => path)).toContain(error.keptAt);
    await (await snapshot(cwd)).close();
  });
});

test("a write that fails takes back those before it", async () => {
  const { cwd } = repository({ a: "a\n", "dir/b": "b\n", c: "c\n" });
  await using copy = await isolate(cwd);
  sh(copy.path, edits);
  const original = state(cwd);
  const { renameSync } = fs;
  let left = 0;
  const spy = vi.spyOn(fs, "renameSync").mockImplementation((...paths) => {
    if (--left === 0) throw new Error("EIO");
    renameSync(...paths);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  for (let step = 1; step <= 8; step++) {
    left = step;
    await expect(copy.apply()).rejects.toThrow("EIO");
    expect(state(cwd)).toEqual(original);
  }
  await copy.apply();
  expect(state(cwd)).toEqual(state(copy.path));
});

test("two processes that apply at once both succeed", async () => {
  const { cwd } = repository({ a: "1\n2\n3\n4\n5\n" });
  const program = (line) => `
    const copy = await isolate(".");
    sh(copy.path, "sed -i s/${line}/x/ a; seq 200 | sed s/^/f${line}-/ | xargs touch");
    await copy.apply();`;
  await Promise.all([inHost(cwd, program(1)), inHost(cwd, program(5))]);
  expect(sh(cwd, "cat a; ls -A | wc -l")).toBe("x\n2\n3\n4\nx\n402\n");
});
