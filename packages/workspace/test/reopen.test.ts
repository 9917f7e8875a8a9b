import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { processAdapter } from "@anyagent/adapter-process";
import { runCommand } from "@anyagent/core";
import "@anyagent/sandbox";
import { describe, expect, test } from "vitest";
import { lacksSandbox } from "../../../test/real-cli.js";
import {
  applyKept,
  clearKept,
  compete,
  isolate,
  listKept,
  openCopy,
  openSnapshot,
  showKept,
  snapshot,
} from "../src/index.js";
import { inHost } from "./host.js";
import { withKeyedFilter } from "./random-project.mjs";
import { isolateMachine, kinds, letTimePass, repository, sh, state } from "./repository.js";

const quiet = { onKept() {} };
const die = 'process.kill(process.pid, "SIGKILL");';
const keptRoot = () => join(process.env.HOME, ".local/state/anyagent/kept");
const kibibytes = () => Number.parseInt(sh(keptRoot(), "du -sk ."), 10);

/** Runs a program that prints an id, and kills it. The temporary folder is then emptied, as by a restart. */
async function leftBy(cwd, program) {
  const { stdout, stderr, signal } = await inHost(cwd, `${program}; ${die}`);
  expect(signal, stderr).toBe("SIGKILL");
  sh(process.env.TMPDIR, "rm -rf anyagent-*");
  return stdout.trim();
}

test("a copy is the same after SIGKILL: what setup did, its filters, and what was applied", async () => {
  const { cwd } = repository(
    { ".gitattributes": "*.md filter=vault\n", "pkg/a.md": "a\n", "pkg/b": "b\n", lock: "1\n" },
    `${withKeyedFilter} git config http.extraheader secret-token;`,
  );
  const id = await leftBy(
    cwd,
    `const copy = await isolate("pkg", { setup: ["sh", "-c", "echo 2 > ../lock"] });
    sh(copy.path, "echo agent > a.md; echo agent > b");
    await copy.apply({ paths: ["b"] });
    console.log(copy.id)`,
  );
  expect(sh(join(keptRoot(), id), "grep -rl secret-token record || :")).toBe("");
  sh(cwd, "echo user > pkg/b");
  const copy = await openCopy(id);
  expect([copy.id, kinds(await copy.changes())]).toEqual([id, ["modified a.md", "modified b"]]);
  expect(await copy.diff()).toContain("+lockedagent");
  await copy.apply();
  await copy.close();
  expect([sh(cwd, "cat pkg/* lock"), existsSync(join(keptRoot(), id))]).toEqual([
    "agent\nuser\n1\n",
    false,
  ]);
});

test("a snapshot, and the one that its restore gives, outlive the process and `.git`", async () => {
  const { cwd } = repository({ ".gitignore": ".env\ndata/\n", a: "a\n", "dir/b": "b\n" });
  sh(cwd, "git gc -q; echo KEY > .env; mkdir data; echo d > data/d; chmod 600 a; ln -s a link");
  const original = state(cwd);
  const id = await leftBy(cwd, 'console.log((await snapshot(".", { keep: true })).id)');
  sh(cwd, "rm -r .git dir link; echo LEAK > .env; echo > .gitignore; echo 1 > a; mv data moved");
  const edited = state(cwd);
  const undoId = await leftBy(
    cwd,
    `const before = await openSnapshot("${id}");
    if (/LEAK|KEY/.test(await before.diff())) throw new Error("A secret is shown.");
    console.log((await before.restore()).id)`,
  );
  expect(state(cwd)).toEqual(original);
  await clearKept([id]);
  const undone = await openSnapshot(undoId);
  expect(sh(undone.keptAt, "cat before/a")).toBe("1\n");
  await (await undone.restore()).close({ force: true });
  await undone.close();
  expect(state(cwd)).toEqual(edited);
  expect((await listKept()).filter(({ kind }) => kind === "snapshot")).toMatchObject([
    { id: undoId },
  ]);
});

test.each([
  [
    "a packed repository",
    "git init -q; git add -A; git commit -qm first; git gc -q",
    "git commit -qam more; git gc -q",
  ],
  ["a repository with loose objects", "git init -q; git add -A; git commit -qm first", ":"],
  ["a folder with no repository", ":", ":"],
])("twenty snapshots of %s share their bytes", async (_name, init, between) => {
  const { base: cwd } = isolateMachine();
  sh(cwd, `head -c 21000000 /dev/urandom | split -b 100000; echo 0 > turn; ${init}`);
  letTimePass(cwd);
  const [ids, sizes] = [[], []];
  for (let turn = 1; turn <= 20; turn++) {
    sh(cwd, `echo ${turn} > turn; ${turn === 10 ? between : ""}`);
    await using taken = await snapshot(cwd, { keep: true });
    ids.push(taken.id);
    sizes.push(kibibytes());
  }
  expect(sizes[19]).toBeLessThan(sizes[0] * 1.8);
  const [survivor] = ids.splice(6, 1);
  await clearKept(ids);
  const files = sh(cwd, "cat x* | cksum");
  sh(cwd, "rm -rf .git *");
  await applyKept(survivor);
  expect(sh(cwd, "cat turn; cat x* | cksum")).toBe(`7\n${files}`);
  await clearKept([survivor]);
  expect(readdirSync(keptRoot())).toEqual([]);
});

test("a snapshot inherits neither the bytes that it does not need nor damage", async () => {
  const { cwd } = repository({ a: "a\n" });
  const take = async () => {
    await using taken = await snapshot(cwd, { keep: true });
    return taken.id;
  };
  sh(cwd, "head -c 5000000 /dev/urandom > big; echo mine > b");
  const first = await take();
  sh(cwd, "rm big");
  const second = await take();
  await clearKept([first]);
  expect(kibibytes()).toBeLessThan(1000);
  sh(
    join(keptRoot(), second),
    "cd record/baseline; chmod -R u+w .; truncate -s 0 table objects/??/*",
  );
  const third = await take();
  await expect(openSnapshot(second)).rejects.toThrow("is damaged");
  sh(cwd, "rm a b");
  await applyKept(third);
  expect(sh(cwd, "cat a b")).toBe("a\nmine\n");
});

describe("what is open", () => {
  test("is not cleared, or removed by another's close, until its last user is gone", async () => {
    const { cwd } = repository({ a: "a\n" });
    const first = await isolate(cwd);
    const [second, third] = [await openCopy(first.id), await openCopy(first.id)];
    await first.close();
    await expect(second.close({ force: true })).rejects.toThrow("still open elsewhere");
    const { stdout } = await inHost(
      cwd,
      `await (await openCopy("${first.id}")).close();
      await clearKept(["${first.id}"]).catch(({ message }) => console.log(message));
      await openCopy("${first.id}"); ${die}`,
    );
    expect([stdout, await listKept(), await third.changes()]).toEqual([
      expect.stringContaining("still in use"),
      [],
      [],
    ]);
    await third.close();
    expect(existsSync(first.path)).toBe(false);
  });

  test("in two places is applied once", async () => {
    const { cwd } = repository({ a: "a\n" });
    await using first = await isolate(cwd);
    await using second = await openCopy(first.id);
    sh(first.path, "echo agent > a");
    await second.apply();
    sh(cwd, "echo user > a");
    await Promise.all([first.apply(), second.apply()]);
    expect(sh(cwd, "cat a")).toBe("user\n");
    sh(first.path, "echo more >> a");
    expect(await first.update()).toEqual({ conflicts: ["a"] });
    await expect(second.apply()).rejects.toThrow("an update left conflicts");
    sh(first.path, "echo user > a");
  });

  test("stays whole when opening and clearing race, and what was cleared does not open", async () => {
    const { cwd } = repository({ a: "a\n" });
    const ids = [];
    for (let n = 0; n < 30; n++) {
      await using taken = await snapshot(cwd, { keep: true });
      ids.push(taken.id);
    }
    // Both wait for each other at each id, and the one that opens lives until the other is done.
    const racing = (me, other, call) => `
      const meet = (at) => {
        fs.writeFileSync("../${me}" + at, "");
        while (!fs.existsSync("../${other}" + at));
      };
      for (const [n, id] of ${JSON.stringify(ids)}.entries()) {
        meet(id);
        for (const end = performance.now() + ${me === "open" ? "n / 20" : 0}; performance.now() < end; );
        console.log(await ${call}.then(() => "won", ({ code }) => code));
      }
      meet("end");`;
    const hosts = await Promise.all([
      inHost(cwd, racing("open", "clear", "openSnapshot(id)")),
      inHost(cwd, racing("clear", "open", "clearKept([id])")),
    ]);
    const [opened, cleared] = hosts.map(({ stdout }) => stdout.split("\n"));
    const outcomes = ids.map(
      (id, n) => `${opened[n]} ${cleared[n]} ${existsSync(join(keptRoot(), id))}`,
    );
    for (const outcome of outcomes)
      expect(["won InvalidOptions true", "InvalidOptions won false"]).toContain(outcome);
  });
});

test("an id is never a path, and names one kind of item", async () => {
  const { cwd } = repository({ a: "a\n" });
  await using copy = await isolate(cwd);
  const taken = await snapshot(cwd, { keep: true });
  const folder = dirname(dirname(copy.path));
  for (const open of [openCopy, openSnapshot, showKept, applyKept])
    for (const id of ["", "..", "nothing", folder, `../kept/${copy.id}`, undefined])
      await expect(open(id)).rejects.toThrow("Nothing is kept with the id");
  await expect(openCopy(taken.id)).rejects.toThrow("is a snapshot, and not a copy");
  await expect(openSnapshot(copy.id)).rejects.toThrow("not a snapshot");
  await expect(snapshot(cwd, { kept: true })).rejects.toThrow('"kept"');
  await taken.close({ force: true });
  expect(readdirSync(keptRoot())).toEqual([copy.id]);
});

test.each([
  ['sed -i \'s/"version":1/"version":2/\' baseline.json', "kept by a newer AnyAgent"],
  ['sed -i \'s/"version":1/"version":2/\' ledger.json', "kept by a newer AnyAgent"],
  ["truncate -s 40 baseline.json", "is damaged"],
  ["echo '{\"version\":1}' > ledger.json", "is damaged"],
  ["printf x | dd of=table bs=1 seek=90 conv=notrunc", "is damaged"],
  ["rm -r objects/??", "is damaged"],
])("after `%s`, a copy says so, and can be cleared", async (harm, words) => {
  const { cwd } = repository({ a: "a\n" });
  const copy = await isolate(cwd, quiet);
  sh(copy.path, "echo 1 > a");
  await copy.close();
  sh(join(keptRoot(), copy.id, "record/baseline"), harm);
  for (const open of [openCopy, applyKept]) await expect(open(copy.id)).rejects.toThrow(words);
  await clearKept([copy.id]);
  expect([sh(cwd, "cat a"), readdirSync(keptRoot())]).toEqual(["a\n", []]);
});

describe("showKept and applyKept", () => {
  const script =
    "sed -i s/5/agent/ a; rm b; echo KEY=agent > .env; printf '\\0' > bin; chmod +x bin";
  const agent = processAdapter({ command: "sh", args: ["-c", script] });
  async function closed(cwd, options) {
    const copy = await isolate(cwd, quiet);
    sh(copy.path, script);
    await copy.close(options);
  }

  test.each([
    ["a whole copy", closed],
    ["a compact copy", (cwd) => closed(cwd, { compact: true })],
    ["an entry", (cwd) => compete([agent], "Go.", { cwd, check: ["touch", "checked"] })],
    [
      "an entry whose competition was killed",
      (cwd) =>
        leftBy(
          cwd,
          `const run = (_prompt, { cwd }) => { sh(cwd, ${JSON.stringify(script)}); ${die} };
          await compete([{ run, defaults: {}, adapter: { meta: { id: "x" } } }], "Go.")`,
        ),
    ],
  ])("take %s, and merge it", async (_name, leave) => {
    const { cwd: root } = repository({
      ".gitignore": ".env\n",
      "p/a": "1\n2\n3\n4\n5\n",
      "p/b": "b\n",
    });
    const cwd = join(root, "p");
    await leave(cwd);
    const [{ id }] = await listKept();
    const { changes, diff } = await showKept(id);
    expect(kinds(changes)).toEqual(["added .env", "modified a", "deleted b", "added bin"]);
    expect([diff.includes("+agent"), diff.includes("KEY")]).toEqual([true, false]);
    sh(cwd, "echo user >> b; sed -i s/3/user/ a");
    await expect(applyKept(id)).rejects.toMatchObject({
      reason: "conflict",
      raw: { conflicts: ["p/b"] },
    });
    sh(cwd, "git checkout b; git add a");
    expect(await applyKept(id)).toEqual({});
    expect(sh(cwd, "ls; cat a .env; test -x bin")).toBe(
      "a\nbin\n1\n2\nuser\n4\nagent\nKEY=agent\n",
    );
    expect(readdirSync(keptRoot())).toEqual([]);
  });

  test("put a backup back, and keep what that replaces", async () => {
    const { cwd } = repository({ ".gitignore": ".env\n", a: "a\n" });
    await using before = await snapshot(cwd);
    sh(cwd, "echo saved > a; echo KEY > .env");
    await (await before.restore()).close();
    sh(cwd, "echo later > a; echo OTHER > .env");
    const [{ id, path }] = await listKept();
    expect((await showKept(id)).diff.match(/^[-+]\w+/gm)).toEqual(["-later", "+saved"]);
    const { keptAt, remainsAt } = await applyKept(id);
    expect([sh(cwd, "cat a .env"), remainsAt]).toEqual(["saved\nKEY\n", path]);
    expect(sh(keptAt, "cat before/a before/.env")).toBe("later\nOTHER\n");
  });
});

test.skipIf(lacksSandbox)(
  "a sandboxed command can write in a copy, and cannot reach its record",
  async () => {
    const { cwd } = repository({ a: "a\n" });
    const copy = await isolate(cwd);
    const record = join(keptRoot(), copy.id, "record");
    const before = state(record);
    const script = `echo agent > a; cat ${record}/baseline/ledger.json; echo > ${record}/baseline/ledger.json; rm -rf ../../record`;
    const { stdout } = await runCommand(["sh", "-c", script], { cwd: copy.path, sandbox: true });
    expect([stdout, state(record)]).toEqual(["", before]);
    expect(kinds(await copy.changes())).toEqual(["modified a"]);
    await copy.close({ force: true });
  },
);

test("work whose project has gone is still shown, and is not applied", async () => {
  const { cwd } = repository({ a: "a\n" });
  for (const compact of [false, true]) {
    const copy = await isolate(cwd, quiet);
    sh(copy.path, "echo agent > a");
    await copy.close({ compact });
  }
  sh(cwd, 'rm -r "$PWD"');
  const all = await listKept();
  for (const { id } of all) {
    expect((await showKept(id)).diff).toContain("+agent");
    await expect(applyKept(id)).rejects.toThrow(`${cwd} no longer exists`);
  }
  expect(all).toHaveLength(2);
});
