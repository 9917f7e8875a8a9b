import { readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { processAdapter } from "@anyagent/adapter-process";
import { describe, expect, test } from "vitest";
import { compete, isolate, listKept, snapshot } from "../src/index.js";
import { withKeyedFilter } from "./random-project.mjs";
import { keptFiles, kinds, repository, sh, state, write } from "./repository.js";

const inShell = (script) => script && ["sh", "-ec", script];

/** Each way of letting a script work in a copy, and of then applying its work. */
const ways = {
  async isolate(cwd, script, setup?) {
    const copy = await isolate(cwd, { setup: inShell(setup), onKept() {} });
    sh(copy.path, script);
    const apply = () => copy.apply().finally(copy.close);
    return { diff: await copy.diff(), apply };
  },
  async compete(cwd, script, setup?) {
    const agent = processAdapter({ command: "sh", args: ["-ec", script] });
    const { winner } = await compete([agent], "Go.", { cwd, setup: inShell(setup) });
    return winner;
  },
};

const narrowing = "echo /lib/ > .gitignore; mkdir -p src/lib; echo new > src/lib/util.sh";

describe.each(Object.entries(ways))("%s", (_name, workIn) => {
  test.each([
    [narrowing, undefined],
    [narrowing, "mkdir -p src/lib; echo built > src/lib/built"],
    ["echo /lib/ > .gitignore", "mkdir -p src/lib; echo new > src/lib/util.sh"],
    ["mkdir -p src/lib; echo new > src/lib/util.sh; git add -f src", undefined],
    ["mkdir -p src/lib; echo '!lib/' > src/.gitignore; echo new > src/lib/util.sh", undefined],
  ])("applies what git would track after `%s`, with the setup `%s`", async (script, setup) => {
    const { cwd } = repository({ ".gitignore": "lib/\n" });
    const { diff, apply } = await workIn(cwd, script, setup);
    await apply();
    expect([sh(cwd, "cat src/lib/util.sh"), diff.includes("+new")]).toEqual(["new\n", true]);
  });

  test("shows and applies what only the copy's own `info/exclude` hides", async () => {
    const { cwd } = repository({ a: "a" });
    const script = "echo gen > .git/info/exclude; mkdir gen; echo new > gen/a";
    const { diff, apply } = await workIn(cwd, script);
    await apply();
    expect([sh(cwd, "cat gen/a"), diff.includes("+new")]).toEqual(["new\n", true]);
  });

  test.each([
    ["makes", { a: "a" }, ""],
    ["changes", { lock: "old\n" }, ""],
    ["makes, and that the user made too", { a: "a" }, "seq 9 > lock"],
  ])("applies the whole of an edited lockfile that setup %s", async (_how, files, meanwhile) => {
    const { cwd } = repository(files);
    const { diff, apply } = await workIn(cwd, "echo added >> lock", "seq 9 > lock");
    write(cwd, { "../patch": diff });
    sh(cwd, `git apply --check ../patch; ${meanwhile}`);
    await apply();
    expect(sh(cwd, "cat lock")).toBe(sh(cwd, "seq 9; echo added"));
  });

  test.each([
    ["both sides ignore", "cache\n", "echo mine > cache"],
    ["the user has begun to ignore", "", "echo cache > .git/info/exclude; echo mine > cache"],
    ["is a folder of the user's", "cache\n", "mkdir cache; echo mine > cache/in"],
  ])("applies the rest, and keeps and names a file that %s", async (_how, rules, meanwhile) => {
    const { cwd } = repository({ ".gitignore": rules, "pkg/a": "a\n" });
    const { apply } = await workIn(join(cwd, "pkg"), "echo fixed > a; echo theirs > ../cache");
    sh(cwd, meanwhile);
    const { keptIgnored } = await apply();
    expect(sh(cwd, "cat pkg/a; grep -rh . cache")).toBe("fixed\nmine\n");
    expect(keptIgnored.map(({ path, keptAt }) => [path, readFileSync(keptAt, "utf8")])).toEqual([
      ["../cache", "theirs\n"],
    ]);
    expect(await listKept()).toHaveLength(1);
  });

  test("refuses to replace the user's file that the agent's rules no longer ignore", async () => {
    const { cwd } = repository({ ".gitignore": "lib/\n" });
    write(cwd, { "src/lib/util.sh": "mine\n" });
    const { apply } = await workIn(cwd, narrowing);
    await expect(apply()).rejects.toMatchObject({ raw: { conflicts: ["src/lib/util.sh"] } });
  });

  test.each([
    ['"$PWD/dir/a"', "link"],
    ['"$PWD/dir"', "link/a"],
    ['"$PWD"', "link/dir/a"],
    ['"$PWD/../alias/dir"', "link/a"],
    ["../alias/dir/a", "link"],
    ['"$PWD/../further"', "link"],
  ])("keeps a write through a link to %s in the copy", async (target, through) => {
    const links = `ln -s "$PWD" ../alias; ln -s alias/dir/a ../further; ln -s ${target} link;`;
    const { cwd } = repository({ "dir/a": "a\n" }, links);
    const original = state(cwd);
    const script = `test -z "$(git status -s)"; git reset -q --hard; echo more >> ${through}`;
    const { apply } = await workIn(join(cwd, "../alias"), script);
    expect(state(cwd)).toEqual(original);
    await apply();
    expect(state(cwd)).toEqual({ ...original, "/dir/a": "100644 a\nmore\n" });
  });

  test("turns a new link into the copy to the project", async () => {
    const { cwd } = repository({ a: "a\n" });
    await (await workIn(cwd, 'ln -s "$PWD/a" link')).apply();
    expect(readlinkSync(join(cwd, "link"))).toBe(join(cwd, "a"));
  });

  test("keeps what was written beside the copy, through a link that leads out", async () => {
    const { cwd } = repository({ a: "a\n" }, "ln -s ../notes link;");
    await (await workIn(cwd, "echo paid > link; echo more >> a")).apply();
    const [{ path }] = await listKept();
    expect(sh(path, "cat copy/notes")).toBe("paid\n");
  });

  test.each([
    ["the project", "."],
    ["a linked worktree", "../linked"],
  ])("lets git use a filter whose key is in the `.git` of %s", async (_place, folder) => {
    const files = { ".gitattributes": "secret filter=vault\n", secret: "one\n" };
    const { cwd: main } = repository(files, withKeyedFilter);
    sh(main, "git worktree add -q --no-checkout ../linked; cp -r .git/vault .git/worktrees/linked");
    sh(main, "git -C ../linked reset -q --hard");
    const cwd = join(main, folder);
    const script = "echo two >> secret; git status; git stash; git stash pop";
    const { diff, apply } = await workIn(cwd, script);
    write(cwd, { "../patch": diff });
    sh(cwd, "git apply --check ../patch");
    await apply();
    expect(sh(cwd, "cat secret")).toBe("one\ntwo\n");
  });
});

test("a file that was applied is not deleted when the agent goes on to ignore it", async () => {
  const { cwd } = repository({ a: "a" });
  await using copy = await isolate(cwd, { onKept() {} });
  write(copy.path, { "out/a": "1\n" });
  await copy.apply();
  write(copy.path, { ".gitignore": "out\n" });
  await copy.apply();
  expect(sh(cwd, "cat out/a")).toBe("1\n");
});

describe("a snapshot", () => {
  test.each([narrowing, "echo new > src/lib/util.sh; git add -f src"])(
    "shows and undoes what git would track after `%s`, but not what the user had there",
    async (script) => {
      const { cwd } = repository({ ".gitignore": "lib/\n" });
      sh(cwd, "mkdir -p src/lib/zz; cd src/lib; echo hunter2 | tee $(seq 400) zz/mine");
      const original = state(cwd);
      await using before = await snapshot(cwd);
      sh(cwd, script);
      expect(kinds(await before.changes())).toContain("added src/lib/util.sh");
      expect(await before.diff()).not.toContain("hunter2");
      await (await before.restore()).close();
      expect(state(cwd)).toEqual(original);
    },
  );

  test("takes away what only the agent's rules ignored, and can bring it back", async () => {
    const { cwd } = repository({ a: "a" });
    await using before = await snapshot(cwd);
    write(cwd, { ".gitignore": "out/\n", "out/built": "\0" });
    const edited = state(cwd);
    await using undone = await before.restore();
    expect(sh(cwd, "git status -s")).toBe("");
    expect(keptFiles(undone.keptAt)["/before/out/built"]).toBe("\0");
    await (await undone.restore()).close();
    expect(state(cwd)).toEqual(edited);
  });
});
