import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { isolate, listKept } from "../src/index.js";
import { withKeyedFilter } from "./random-project.mjs";
import { isolateMachine, repository, sh, state, write } from "./repository.js";

const ten = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n";
const fix = { branch: "fix", message: "Fix it" };
const changed = (cwd) => sh(cwd, "git show --format= --name-status --no-renames fix");

async function worked(cwd, script, options) {
  const copy = await isolate(cwd, { onKept() {}, ...options });
  sh(copy.path, script);
  return copy;
}

test("a branch holds the agent's work alone, and nothing of the user's is touched", async () => {
  const { cwd } = repository({ ".gitignore": ".env\n", "pkg/a": ten, gone: "g\n", run: "r\n" });
  sh(
    cwd,
    `sed -i s/^1$/mine/ pkg/a; echo staged > staged; git add staged; echo u > untracked; echo more >> run
    for hook in pre-commit post-commit reference-transaction post-index-change; do
      printf '#!/bin/sh\\ntouch hooked' > .git/hooks/$hook; chmod +x .git/hooks/$hook
    done`,
  );
  const script = "sed -i s/9/agent/ a; rm ../gone; chmod +x ../run; ln -s a link; echo n > 'é -n'";
  const copy = await worked(join(cwd, "pkg"), script, { setup: ["touch", "made"] });
  const users = () => [state(cwd), sh(cwd, "cksum .git/index .git/HEAD; git rev-parse HEAD")];
  const before = users();
  const result = await copy.commit({ branch: "fix", message: "--amend é\n\n# Why" });
  expect(result).toEqual({ branch: "fix", commit: sh(cwd, "git rev-parse fix").trim() });
  expect(users()).toEqual(before);
  expect(sh(cwd, "git log --format=%B fix; git show fix:pkg/a fix:run; git fsck --strict")).toBe(
    `--amend é\n\n# Why\n\nfirst\n\n${ten.replace("9", "agent")}r\n`,
  );
  expect(sh(cwd, "git -c core.quotepath=off ls-tree -r fix | cut -c1-6,53-")).toBe(
    "100644\t.gitignore\n100644\tpkg/a\n120000\tpkg/link\n100644\tpkg/é -n\n100755\trun\n",
  );
  await copy.close();
  expect([await listKept(), existsSync(copy.path)]).toEqual([[], false]);
});

test.each([
  ["the same line", "sed -i s/5/mine/ a", "sed -i s/mine/agent/ a", "a"],
  ["an untracked file", "echo mine > b", "echo agent >> b", "b"],
  ["a moved untracked file", "echo mine > b", "mv b c", "b"],
  ["a moved file with edits", "echo mine >> a", "mv a c", "a"],
  ["a folder in place of a deleted file", "rm a", "mkdir a; echo agent > a/b", "a"],
])("work that builds on uncommitted changes is refused: %s", async (_name, mine, agents, path) => {
  const { cwd } = repository({ a: ten });
  sh(cwd, mine);
  await using copy = await worked(cwd, agents);
  const error = await copy.commit(fix).catch((thrown) => thrown);
  expect([error.reason, error.raw.conflicts]).toEqual(["conflict", [path]]);
  expect(sh(cwd, "git branch --list fix")).toBe("");
});

test("ignored files and those of a submodule are left out, named and kept", async () => {
  const { cwd } = repository(
    { ".gitignore": ".env\n", a: "a\n", "sub/s": "s\n" },
    "(cd sub; git init -q; git add -A; git commit -qm sub);",
  );
  const copy = await worked(cwd, "echo KEY=1 > .env; echo 2 > sub/s");
  await expect(copy.commit(fix)).rejects.toThrow("a commit cannot hold .env, sub/s");
  sh(copy.path, "echo 1 > a");
  expect((await copy.commit(fix)).leftOut).toEqual([".env", "sub/s"]);
  await copy.close({ compact: true });
  const [{ path }] = await listKept();
  expect([changed(cwd), sh(path, "find files -type f | sort")]).toEqual([
    "M\ta\n",
    "files/.env\nfiles/sub/s\n",
  ]);
});

test("work that is done after a commit is kept at close", async () => {
  const { cwd } = repository({ a: "a\n" });
  const copy = await worked(cwd, "echo 1 > a");
  await copy.commit(fix);
  sh(copy.path, "echo 2 > a");
  await copy.close();
  expect(await listKept()).toHaveLength(1);
});

test("bad input is refused by name", async () => {
  const { cwd } = repository({ a: "a\n" });
  sh(cwd, "git branch taken; git branch deep/er");
  await using copy = await worked(cwd, ":");
  const refuses = (options, words) =>
    expect(copy.commit(options)).rejects.toMatchObject({
      code: "InvalidOptions",
      message: expect.stringContaining(words),
    });
  await refuses(fix, "no file has changed");
  sh(copy.path, "echo 1 > a");
  for (const branch of ["", "-f", "a b", "a..b", "HEAD", "@{-1}", "/a", "a\0", undefined])
    await refuses({ ...fix, branch }, "not a valid branch name");
  for (const branch of ["taken", "taken/more", "deep"])
    await refuses({ ...fix, branch }, "already exists");
  await refuses({ branch: "fix", message: " " }, '"message"');
  await refuses(undefined, '"message"');
  await refuses({ ...fix, force: true }, '"force"');
});

test("a folder with no repository is refused, and one with no commit gets its first", async () => {
  const { base: cwd } = isolateMachine();
  write(cwd, { mine: "mine\n" });
  await using plain = await worked(cwd, "echo 1 > a");
  await expect(plain.commit(fix)).rejects.toThrow("no git repository");
  sh(cwd, "git init -q -b main");
  await using copy = await worked(cwd, "echo 1 > a");
  await expect(copy.commit({ ...fix, branch: "main" })).rejects.toThrow("already exists");
  await copy.commit(fix);
  expect(changed(cwd)).toBe("A\ta\n");
});

test("a shallow clone with a detached HEAD and no identity gets a branch that can be pushed", async () => {
  const { cwd: origin } = repository({ a: "a\n" });
  sh(origin, 'git commit -qm second --allow-empty; git clone -q --depth 1 "file://$PWD" ../ci');
  const cwd = join(origin, "../ci");
  sh(cwd, "git checkout -q --detach; git config user.useConfigOnly true");
  for (const role of ["AUTHOR", "COMMITTER"]) vi.stubEnv(`GIT_${role}_EMAIL`, undefined);
  await using copy = await worked(cwd, "echo 1 > a");
  await copy.commit(fix);
  sh(cwd, "git push -q origin fix");
  expect(sh(origin, "git log --format='%an %s' fix")).toBe(
    "AnyAgent Fix it\ntest second\ntest first\n",
  );
});

const crlf = ten.replaceAll("\n", "\r\n");
const conversions = [
  ["autocrlf", crlf, "git config core.autocrlf true;", ""],
  ["autocrlf=input", crlf, "git config core.autocrlf input;", ""],
  ["autocrlf and a file with LF", ten, "git config core.autocrlf true;", ""],
  ["CRLF that was committed before autocrlf", crlf, "", "git config core.autocrlf true"],
  ["a filter", ten, `echo 'a filter=vault' > .gitattributes; ${withKeyedFilter}`, ""],
];

test.each(conversions.flatMap((row) => [":", "sed -i s/2/mine/ a"].map((mine) => [mine, ...row])))(
  "a file is stored as `git add` would, after `%s`, with %s",
  async (mine, _name, text, before, after) => {
    const { cwd } = repository({ a: text }, before);
    const edit = "sed -i s/9/agent/ a";
    sh(cwd, `${after}\n cp -a . ../twin; ${mine}`);
    await using copy = await worked(cwd, edit);
    await copy.commit(fix);
    expect(sh(cwd, "git rev-parse fix^{tree}")).toBe(
      sh(join(cwd, "../twin"), `${edit}; git add a; git write-tree`),
    );
  },
);

test("a file is stored as the attributes that the agent gave it say", async () => {
  const { cwd } = repository({ a: "a\n" }, withKeyedFilter);
  await using copy = await worked(cwd, "echo 'b filter=vault' > .gitattributes; echo b > b");
  await copy.commit(fix);
  expect(sh(cwd, "git cat-file blob fix:b")).toBe("lockedb\n");
});

test("a copy whose commit has been rewritten away asks for an update", async () => {
  const { cwd } = repository({ a: "a\n" });
  await using copy = await worked(cwd, "echo 1 > a");
  sh(
    cwd,
    "git commit -q --amend -m new; git reflog expire --expire=now --all; git gc -q --prune=now",
  );
  await expect(copy.commit(fix)).rejects.toThrow("Update the copy first");
  await copy.update();
  await copy.commit(fix);
  expect(sh(cwd, "git log --format=%s fix")).toBe("Fix it\nnew\n");
});
