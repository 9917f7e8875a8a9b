import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { processAdapter } from "@anyagent/adapter-process";
import { create } from "@anyagent/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { clearKept, compete, isolate, listKept, snapshot } from "../src/index.js";
import { inHost, withSmallDisk } from "./host.js";
import { keptFiles, kinds, repository, sh, state, write } from "./repository.js";

const doing = (script) => processAdapter({ command: "sh", args: ["-c", script] });

describe("work that was not applied is kept", () => {
  test("when a run fails inside `await using`, with a warning, until it is cleared", async () => {
    const { cwd } = repository({ a: "a\n" });
    const onWarning = vi.fn();
    process.on("warning", onWarning);
    onTestFinished(() => void process.off("warning", onWarning));
    async function work() {
      await using copy = await isolate(cwd);
      expect(await listKept()).toEqual([]);
      await create(doing("echo paid >> a; exit 1")).run("Go.", { cwd: copy.path });
    }
    await expect(work()).rejects.toMatchObject({ code: "Invocation" });
    const [kept, ...others] = await listKept();
    expect([kept, others]).toMatchObject([{ kind: "work", project: cwd }, []]);
    expect(onWarning.mock.calls[0][0].message).toContain(kept.path);
    sh(cwd, `git apply ${kept.path}/changes.patch`);
    expect(sh(cwd, `cat a ${kept.path}/copy/*/a`)).toBe("a\npaid\na\npaid\n");
    await expect(clearKept([kept.id, cwd])).rejects.toThrow("Nothing was cleared");
    await clearKept([kept.id]);
    expect([await listKept(), existsSync(kept.path), existsSync(cwd)]).toEqual([[], false, true]);
  });

  test("but not if it was applied or declined, or there was none", async () => {
    const { cwd } = repository({ a: "a\n" });
    const copies = [await isolate(cwd), await isolate(cwd), await isolate(cwd)];
    for (const { path } of copies.slice(1)) sh(path, "echo more >> a; git commit -qam agent");
    await copies[1].apply();
    await Promise.all(copies.map((copy, n) => copy.close({ force: n === 2 })));
    expect([await listKept(), copies.filter(({ path }) => existsSync(path))]).toEqual([[], []]);
  });

  test("after a conflict, with its patch, until a later apply succeeds", async () => {
    const { cwd } = repository({ a: "a\n" });
    const copy = await isolate(cwd);
    sh(copy.path, "echo paid >> a; echo theirs > notes");
    write(cwd, { notes: "mine\n" });
    await expect(copy.apply()).rejects.toThrow("notes");
    await copy.close();
    const [{ path }] = await listKept();
    expect(sh(cwd, `rm notes; git apply ${path}/changes.patch; cat a`)).toBe("a\npaid\n");
    await copy.apply();
    await copy.close();
    expect([sh(cwd, "cat a notes"), await listKept()]).toEqual(["a\npaid\ntheirs\n", []]);
  });

  test("when a competition has no winner, until one entry is applied", async () => {
    const { cwd } = repository({ a: "a\n" });
    const agents = ["echo 1 > a", "echo 2 > a; exit 1", "true"].map(doing);
    const { winner, entries } = await compete(agents, "Go.", { cwd, check: ["false"] });
    const saved = entries.map(({ keptAt }) => keptAt && keptFiles(keptAt)["/files/a"]);
    expect([winner, saved, (await listKept()).length]).toEqual([
      undefined,
      ["1\n", "2\n", undefined],
      2,
    ]);
    await entries[1].apply();
    expect(await listKept()).toEqual([]);
  });

  test("when a competition is aborted", async () => {
    const { cwd } = repository({ a: "a\n" });
    const stop = new AbortController();
    const onProgress = (_index, { event }) => event?.type === "text-delta" && stop.abort();
    const agents = [doing("echo half > a; echo started; sleep 1000")];
    const error = await compete(agents, "Go.", { cwd, onProgress, signal: stop.signal }).catch(
      (thrown) => thrown,
    );
    expect([error.code, keptFiles(error.keptAt)["/files/a"]]).toEqual(["Aborted", "half\n"]);
    expect(error.message).toContain(error.keptAt);
  });

  test.each([
    ["exits", "process.exit(3)", /is kept at/],
    ["is killed", 'process.kill(process.pid, "SIGKILL")', /^$/],
  ])("when the host %s", async (_name, ending, said) => {
    const { cwd } = repository({ a: "a\n" });
    const program = `sh((await isolate(".")).path, "echo paid > a"); ${ending}`;
    expect((await inHost(cwd, program)).stderr).toMatch(said);
    const [{ path }] = await listKept();
    expect(sh(path, "cat copy/*/a")).toBe("paid\n");
  });

  test("when it is very large, and can still be applied", async () => {
    const { cwd } = repository({ a: "a\n" });
    const agent = doing("echo fixed > a; yes 'a line of a log' | head -c 140000000 > out.txt");
    const { winner } = await compete([agent], "Go.", { cwd });
    expect(winner.diff).toContain("+fixed");
    await winner.apply();
    expect(sh(cwd, "cat a; wc -c < out.txt")).toBe("fixed\n140000000\n");
  });
});

test("a label that cannot be read is an error that names it, and its item can be cleared", async () => {
  const { cwd } = repository({ a: "a\n" });
  const [{ keptAt }] = (await compete([doing("echo 1 > a")], "Go.", { cwd })).entries;
  write(keptAt, { "kept.json": "{" });
  await expect(listKept()).rejects.toThrow(`${keptAt}/kept.json cannot be read`);
  await clearKept([keptAt]);
  expect(await listKept()).toEqual([]);
});

test("a snapshot and a copy that are open at exit leave no temporary folder", async () => {
  const { cwd, temp } = repository({ a: "a\n" });
  const program = `
    await (await snapshot(".")).restore();
    await isolate(".");
    process.exit(3);`;
  expect([(await inHost(cwd, program)).exitCode, readdirSync(temp)]).toEqual([3, []]);
});

describe.runIf(process.platform === "linux")("on a full disk", () => {
  const fill = (folder) => `sh("${folder}", "cat /dev/zero > filler 2>/dev/null || :");`;

  test("an apply changes nothing, names the copy, and can be tried again", async () => {
    const { cwd } = repository({ a: "a\n", b: "b\n" });
    const disk = join(cwd, "../small");
    write(disk, { ".keep": "" });
    const program = `
      sh(".", "cp -r . ${disk}/project");
      const copy = await isolate("${disk}/project");
      sh(copy.path, "echo new > a; rm b; seq 30000 > c");
      ${fill(disk)}
      sh("${disk}", "truncate -s -40000 filler");
      const list = () => sh("${disk}/project", "ls -A; cat a").replaceAll("\\n", " ");
      const error = await copy.apply().catch((error) => error);
      console.log(/ENOSPC/.test(error.message), error.keptAt === copy.path, list());
      sh("${disk}", "rm filler");
      await copy.apply();
      console.log(list());`;
    const { stdout, stderr } = await inHost(cwd, program, { through: withSmallDisk(disk, "2m") });
    expect(stdout, stderr).toBe("true true .git a b a \n.git a c new \n");
  });

  test("a restore that fails leaves the snapshot's own bytes, and says where", async () => {
    const { cwd } = repository({ a: "a\n" });
    const disk = join(cwd, "../small");
    write(disk, { ".keep": "" });
    const program = `
      sh(".", "echo mine > a");
      const id = sh(".", "git hash-object a").trim();
      const before = await snapshot(".");
      sh(".", "echo agent > a");
      ${fill(disk)}
      const { keptAt } = await before.restore().catch((error) => error);
      await before.close();
      process.on("exit", () => console.log(sh(keptAt, "git --git-dir=. show " + id).trim()));`;
    const options = { through: withSmallDisk(disk, "2m"), env: { TMPDIR: disk } };
    const { stdout, stderr } = await inHost(cwd, program, options);
    expect(stdout, stderr).toBe("mine\n");
  });

  test("a copy is kept, and a restore keeps its backup in the project", async () => {
    const { cwd } = repository({ a: "a\n" });
    const disk = join(cwd, "../small");
    write(disk, { ".keep": "" });
    const program = `
      const copy = await isolate(".");
      sh(copy.path, "echo paid > a");
      ${fill(disk)}
      await copy.close({ compact: true });
      console.log(sh((await listKept())[0].path, "cat copy/*/a").trim());
      const before = await snapshot(".");
      sh(".", "echo mine > a");
      const { keptAt } = await before.restore();
      console.log(sh(".", "cat a '" + keptAt + "/before/a'; git status -s").trim());`;
    const through = withSmallDisk(disk, "2m");
    const { stdout, stderr } = await inHost(cwd, program, {
      through,
      env: { XDG_STATE_HOME: disk },
    });
    expect(stdout, stderr).toBe("paid\na\nmine\n");
    expect(stderr).toContain(`is kept at ${disk}`);
  });
});

test("a restore that fails keeps the files that it could not bring back, until one succeeds", async () => {
  const { cwd } = repository({ ".gitignore": "*.db\n", same: "same\n" });
  write(cwd, { notes: "only here\n" });
  await using before = await snapshot(cwd);
  sh(cwd, "rm notes; mkdir notes; head -c 9 /dev/zero > notes/x.db");
  await before.restore().catch(() => {});
  const { message, keptAt, raw } = await before.restore().catch((error) => error);
  expect([message, raw.conflicts]).toEqual([expect.stringContaining(keptAt), ["notes/x.db"]]);
  expect(keptFiles(keptAt)).toEqual({ "/files/notes": "only here\n" });
  expect(await listKept()).toMatchObject([{ kind: "backup", path: keptAt }]);
  sh(cwd, "rm -r notes");
  await (await before.restore()).close();
  expect([sh(cwd, "cat notes"), await listKept()]).toEqual(["only here\n", []]);
});

describe("paths", () => {
  test("limit a restore, and what a restore reverts outlives every close", async () => {
    const { cwd } = repository({ "src/a": "a\n", "src/b": "b\n", notes: "n\n" });
    const before = await snapshot(cwd);
    sh(cwd, "echo agent > src/a; rm src/b; echo agent > src/new; echo user > notes");
    await expect(before.restore({ paths: ["scr"] })).rejects.toThrow("scr");
    await expect(before.restore({ path: ["src"] })).rejects.toThrow('Unknown option "path"');
    await (await before.restore({ paths: [] })).close();
    await (await before.restore({ paths: [join(cwd, "src/new")] })).close();
    expect(await before.changes()).toHaveLength(3);
    await (await before.restore({ paths: ["./src/"] })).close();
    expect(kinds(await before.changes())).toEqual(["modified notes"]);
    const undone = await before.restore();
    await Promise.all([undone.close(), before.close()]);
    expect(keptFiles(undone.keptAt)).toEqual({ "/before/notes": "user\n" });
    expect((await listKept()).map(({ kind }) => kind)).toEqual(["backup", "backup", "backup"]);
  });

  test("limit an apply, and the rest is kept", async () => {
    const { cwd } = repository({ a: "a\n", b: "b\n" });
    const onKept = vi.fn();
    const copy = await isolate(cwd, { onKept });
    sh(copy.path, "echo 1 > a; echo 2 > b");
    await copy.apply({ paths: ["a"] });
    await copy.close({ compact: true });
    const { path } = onKept.mock.calls[0][0];
    expect(Object.keys(keptFiles(path))).toEqual(["/changes.patch", "/files/b"]);
    expect(sh(cwd, `cat a b; git apply ${path}/changes.patch; cat b`)).toBe("1\nb\n2\n");
  });
});

test("an apply keeps the uncommitted files that it replaces", async () => {
  const { cwd } = repository({ committed: "c\n" });
  write(cwd, { untracked: "only here\n" });
  await using copy = await isolate(cwd);
  sh(copy.path, "rm committed untracked");
  const { keptAt } = await copy.apply();
  expect([state(cwd), keptFiles(keptAt)]).toEqual([{}, { "/before/untracked": "only here\n" }]);
});

test("a copy whose folder was removed deletes nothing in the project", async () => {
  const { cwd } = repository({ a: "a" });
  await using copy = await isolate(cwd, { onKept() {} });
  sh(cwd, `rm -rf '${copy.path}'`);
  await expect(copy.apply()).rejects.toThrow("has been removed");
  expect(readFileSync(join(cwd, "a"), "utf8")).toBe("a");
});
