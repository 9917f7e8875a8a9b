import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { snapshot } from "../src/index.js";
import { isolateMachine, kinds, letTimePass, repository, sh, state, write } from "./repository.js";

async function expectUndone(cwd, script, changes?) {
  const original = state(cwd);
  await using before = await snapshot(cwd);
  sh(cwd, script);
  const edited = state(cwd);
  if (changes) expect(kinds(await before.changes())).toEqual(changes);
  await using replaced = await before.restore();
  expect(state(cwd)).toEqual(original);
  expect(await before.changes()).toEqual([]);
  await (await replaced.restore()).close();
  expect(state(cwd)).toEqual(edited);
}

test("changes and diff show the run alone, on top of uncommitted work, and git's own files stay untouched", async () => {
  const { cwd, temp } = repository({ a: "1\n2\n", b: "b\n", staged: "s\n" });
  sh(
    cwd,
    "echo x >> b; git stash -q; echo 3 >> a; echo t >> staged; git add staged; echo u > untracked",
  );
  write(cwd, { ".git/hooks/post-index-change": "#!/bin/sh\ntouch hook-ran\n" });
  chmodSync(join(cwd, ".git/hooks/post-index-change"), 0o755);
  const [gitFiles, original] = [state(join(cwd, ".git")), state(cwd)];
  const before = await snapshot(cwd);
  sh(cwd, "printf '1\\ntwo\\n3\\n4\\n' > a; rm b; printf '\\0\\1' > new.bin");
  expect(await before.changes()).toEqual([
    { path: "a", kind: "modified", additions: 2, deletions: 1 },
    { path: "b", kind: "deleted", additions: 0, deletions: 1 },
    { path: "new.bin", kind: "added", additions: 0, deletions: 0 },
  ]);
  const [diff, edited] = [await before.diff(), state(cwd)];
  await (await before.restore()).close();
  await before.close();
  expect([state(join(cwd, ".git")), state(cwd), readdirSync(temp)]).toEqual([
    gitFiles,
    original,
    [],
  ]);
  await expect(before.changes()).rejects.toMatchObject({ code: "InvalidOptions" });
  writeFileSync(join(temp, "patch"), diff);
  sh(cwd, `git apply ${temp}/patch`);
  expect(state(cwd)).toEqual(edited);
});

describe.each([
  ["fresh", () => {}],
  ["old", letTimePass],
])("with %s files, restore brings back every byte", (_age, age) => {
  test("whatever attributes, filters and settings say", async () => {
    const files = {
      ".gitattributes": "*.txt text eol=lf\n*.rot filter=rot\n*.id ident\n",
      "a.txt": "a\r\nb\n",
      "a.rot": "abc",
      "a.id": "$Id: 1$",
      auto: "a\r\n",
    };
    const { cwd } = repository(
      files,
      "git config filter.rot.clean 'tr a-z b-za'; git config core.autocrlf input;",
    );
    age(cwd);
    sh(cwd, "git config core.autocrlf false");
    await expectUndone(cwd, "for f in a.* auto; do echo changed > $f; done");
  });

  test("with modes, links, and files and folders that swap places", async () => {
    const { cwd } = repository(
      { secret: "s", run: "r", "dir/x": "x", file: "f", "out/keep": "k", "in/keep": "mine" },
      "chmod 600 secret; chmod 750 run; ln -s file link;",
    );
    age(cwd);
    await expectUndone(
      cwd,
      "rm -r secret dir file link in; chmod 644 run; echo d > dir; mkdir file; echo y > file/y; ln -s run link; ln -s out in",
    );
  });

  test("with awkward names", async () => {
    const { cwd } = repository({ "-rf": "1", "a b/é.txt": "2", 'q"\\\n\t*': "3", ":(top)x": "4" });
    age(cwd);
    await expectUndone(
      cwd,
      `rm -r -- -rf 'a b' q* :*; echo n > "$(printf 'caf\\351')"; echo n > :new`,
    );
  });

  test("after the agent commits, or destroys the repository", async () => {
    const { cwd } = repository({ a: "a", b: "b" });
    age(cwd);
    await expectUndone(cwd, "echo changed > a; echo n > n; git add -A; git commit -qm agent", [
      "modified a",
      "added n",
    ]);
    await expectUndone(cwd, "rm -rf .git b", ["deleted b"]);
  });

  test("with files that git is told not to look at", async () => {
    const { cwd } = repository({ a: "a", b: "b" }, "git config core.splitIndex true;");
    sh(
      cwd,
      "git update-index --assume-unchanged a; git update-index --skip-worktree b; echo A > a; echo B > b; echo c > c; git add -N c",
    );
    age(cwd);
    await expectUndone(cwd, "echo 1 > a; echo 2 > b; echo 3 > c", [
      "modified a",
      "modified b",
      "modified c",
    ]);
  });

  test("in submodules and nested repositories", async () => {
    const nested =
      "for d in sub nested; do (cd $d; git init -q; git add -A; git commit -qm first); done; echo nested > .git/info/exclude;";
    const { cwd } = repository({ "sub/s": "s", "nested/n": "n", a: "a" }, nested);
    sh(cwd, ": > .git/info/exclude");
    age(cwd);
    const script = "echo 1 > sub/s; rm nested/n; git init -q new; echo f > new/f";
    await expectUndone(cwd, script, ["deleted nested/n", "added new/f", "modified sub/s"]);
  });
});

describe("ignored files", () => {
  test("are never deleted, even after the agent changes the rules", async () => {
    const { cwd } = repository({ ".gitignore": ".env\nbuild/\n" });
    write(cwd, {
      ".env": "secret",
      "build/out": "o",
      ".venv/.gitignore": "*\n",
      ".venv/lib": "l",
      notes: "mine",
    });
    await using before = await snapshot(cwd);
    sh(
      cwd,
      "printf 'notes\\ncache\\n' > .gitignore; rm .venv/.gitignore; echo n > build/new; echo c > cache; echo theirs > notes",
    );
    expect(kinds(await before.changes())).toEqual([
      "modified .gitignore",
      "added build/new",
      "added cache",
      "modified notes",
    ]);
    await using replaced = await before.restore();
    for (const path of [".env", "build/out", ".venv/lib"])
      expect(existsSync(join(cwd, path))).toBe(true);
    expect(readFileSync(join(cwd, "notes"), "utf8")).toBe("mine");
    await (await replaced.restore()).close();
    expect(readFileSync(join(cwd, "notes"), "utf8")).toBe("theirs\n");
  });

  test("in the way of a restore stop it before it starts", async () => {
    const { cwd } = repository({ ".gitignore": "*.log\n", a: "a", b: "b" });
    await using before = await snapshot(cwd);
    sh(cwd, "rm a; mkdir a; head -c 9 /dev/zero > a/x.log; echo changed > b");
    const edited = state(cwd);
    await expect(before.restore()).rejects.toThrow("a/x.log");
    expect(state(cwd)).toEqual(edited);
  });
});

describe("it works", () => {
  test("in a subfolder, which is all that it covers", async () => {
    const { cwd } = repository({ ".gitignore": "*.log\n", outside: "o", "pkg/a": "a\n" });
    await using before = await snapshot(join(cwd, "pkg"));
    sh(cwd, "echo 1 > outside; echo 2 > pkg/a; echo l > pkg/x.log");
    expect(kinds(await before.changes())).toEqual(["modified a", "added x.log"]);
    expect(await before.diff()).toContain("+++ b/pkg/a\n");
    await (await before.restore()).close();
    expect(sh(cwd, "cat outside pkg/a")).toBe("1\na\n");
  });

  test.each([
    ["with no repository, leaving no .git", "", "."],
    ["with no commits", "git init -q; git add a", "."],
    ["with SHA-256 objects", "git init -q --object-format=sha256; git add a", "."],
    ["in a folder that its repository ignores", "git init -q; echo 'sub' > .gitignore", "sub"],
  ])("%s", async (_name, setUp, folder) => {
    const { base } = isolateMachine();
    write(base, { a: "a", "sub/a": "a" });
    sh(base, setUp);
    await expectUndone(join(base, folder), "echo 1 > a; echo 2 > b", ["modified a", "added b"]);
    expect(existsSync(join(base, ".git"))).toBe(setUp !== "");
  });

  test("with the user's empty and private folders kept, and the agent's removed", async () => {
    const { cwd } = repository({ "private/key": "k" }, "chmod 700 private; mkdir empty;");
    await using before = await snapshot(cwd);
    sh(
      cwd,
      "sleep 0.05; rm -r private; mkdir -p made/deep; echo x > made/deep/x; echo x > empty/x",
    );
    await (await before.restore()).close();
    expect(readdirSync(cwd).sort()).toEqual([".git", "empty", "private"]);
    expect(statSync(join(cwd, "private")).mode & 0o777).toBe(0o700);
  });
});

test("without git, or without the folder, it says so", async () => {
  const { base } = isolateMachine();
  await expect(snapshot(join(base, "missing"))).rejects.toThrow(/missing does not exist/);
  vi.stubEnv("PATH", base);
  await expect(snapshot(base)).rejects.toMatchObject({
    reason: "not-installed",
    message: expect.stringContaining('"git"'),
  });
});

test("random trees and edits: restore gives identical bytes", async () => {
  const { base } = isolateMachine();
  const path = fc
    .array(fc.constantFrom("a", "-b", "c d", "é.txt"), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join("/"));
  const bytes = fc
    .array(fc.constantFrom("x", "\n", "\r\n", "\0", "\xff"))
    .map((parts) => Buffer.from(parts.join(""), "latin1"));
  const edits = fc.array(
    fc.record({ path, bytes, kind: fc.constantFrom(0o644, 0o644, 0o755, 0o600, "link", "delete") }),
    { maxLength: 8 },
  );
  function perform(cwd, { path, bytes, kind }) {
    const parts = path.split("/");
    for (let depth = 1; depth < parts.length; depth++) {
      const folder = parts.slice(0, depth).join("/");
      if (Buffer.from(`/${folder}`).toString("latin1") in state(cwd)) rmSync(join(cwd, folder));
    }
    rmSync(join(cwd, path), { recursive: true, force: true });
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    if (kind === "link") symlinkSync(".", join(cwd, path));
    else if (kind !== "delete") writeFileSync(join(cwd, path), bytes, { mode: kind });
  }
  let count = 0;
  const property = fc.asyncProperty(
    edits,
    edits,
    edits,
    async (committed, uncommitted, byAgent) => {
      const cwd = join(base, String(count++));
      write(cwd, { ".gitattributes": "* text=auto\n*.txt eol=crlf\n" });
      for (const edit of committed) perform(cwd, edit);
      sh(cwd, "git init -q; git add -A; git commit -qm first");
      const backToNow = letTimePass(cwd);
      for (const edit of uncommitted) perform(cwd, edit);
      const original = state(cwd);
      await using before = await snapshot(cwd);
      backToNow();
      for (const edit of byAgent) perform(cwd, edit);
      await (await before.restore()).close();
      expect(state(cwd)).toEqual(original);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("the diff of a file that is not UTF-8 applies byte for byte, and leaves the others readable", async () => {
  const { cwd } = repository({ a: "one\n", latin: Buffer.from("caf\xe9\n", "latin1"), z: "1\n" });
  await using before = await snapshot(cwd);
  sh(cwd, "echo two >> a; echo more >> latin; echo 2 >> z");
  const [edited, patch] = [state(cwd), await before.diff()];
  expect(patch).toMatch(/\+two\n.*GIT binary patch.*\+2\n/s);
  write(cwd, { ".git/run.patch": patch });
  sh(cwd, "git checkout -q .; git apply .git/run.patch");
  expect(state(cwd)).toEqual(edited);
});
