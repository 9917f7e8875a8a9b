import { existsSync } from "node:fs";
import { join } from "node:path";
import { processAdapter } from "@anyagent/adapter-process";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compete, isolate, listKept, snapshot } from "../src/index.js";
import { IgnoreRules } from "../src/record/ignore-rules.js";
import { keptFiles, kinds, repository, sh, state, write } from "./repository.js";

const database = "SQLite format 3\0rows";
const marked = (changes) => changes.map(({ path, ignored }) => (ignored ? `(${path})` : path));

function project() {
  const rules = ".env*\n*.log\n*.db*\n/app/data/\nnode_modules/\n";
  const made = repository({ ".gitignore": rules, "app/main.js": "main\n" });
  write(made.cwd, {
    ".env": "KEY=hunter2\n",
    "app/data/rows": database,
    "app/data/notes": "text\n",
    "local.db": database,
    "node_modules/a/index.js": "a\n",
  });
  return made;
}

describe("an ignored text file", () => {
  test("is listed and restored, and is in no diff", async () => {
    const { cwd } = project();
    const original = state(cwd);
    await using before = await snapshot(cwd);
    sh(cwd, "echo NEW=hunter3 >> .env; echo hunter4 > .env.local; echo more >> app/main.js");
    expect(await before.changes()).toEqual([
      { path: ".env", kind: "modified", additions: 0, deletions: 0, ignored: true },
      { path: ".env.local", kind: "added", additions: 0, deletions: 0, ignored: true },
      { path: "app/main.js", kind: "modified", additions: 1, deletions: 0 },
    ]);
    expect(await before.diff()).not.toMatch(/hunter|\.env/);
    await using undone = await before.restore();
    expect(state(cwd)).toEqual(original);
    expect(await undone.diff()).not.toMatch(/hunter|\.env/);
  });

  test.each([
    "mv .env settings",
    "cp .env settings",
    "mv .env settings; echo more >> settings",
    "rm .gitignore; echo more >> .env",
    "echo more >> .env; git add -f .env; git commit -qm agent",
  ])("stays out of the diff, and comes back, after `%s`", async (script) => {
    const { cwd } = project();
    const original = state(cwd);
    await using before = await snapshot(cwd);
    sh(cwd, script);
    expect(await before.diff()).not.toMatch(/hunter2|rows/);
    await using undone = await before.restore();
    expect(state(cwd)).toEqual(original);
    expect(await undone.diff()).not.toMatch(/hunter2|rows/);
  });

  test("is covered up to 1 MiB", async () => {
    const { cwd } = project();
    write(cwd, { "most.log": "x".repeat(1 << 20), "over.log": "x".repeat((1 << 20) + 1) });
    await using before = await snapshot(cwd);
    sh(cwd, "echo > most.log; echo > over.log");
    expect(marked(await before.changes())).toEqual(["(most.log)"]);
  });

  test("is not in a copy, and is applied from one unless the user has their own", async () => {
    const { cwd } = project();
    await using copy = await isolate(cwd);
    expect(Object.keys(state(copy.path))).toEqual(["/.gitignore", "/app/main.js"]);
    sh(copy.path, "echo KEY=theirs > .env; echo NEW=1 > .env.local");
    expect([marked(await copy.changes()), await copy.diff()]).toEqual([
      ["(.env)", "(.env.local)"],
      "",
    ]);
    const { keptIgnored } = await copy.apply();
    expect(sh(cwd, "cat .env .env.local")).toBe("KEY=hunter2\nNEW=1\n");
    expect(await copy.apply()).toEqual({});
    await copy.close({ force: true });
    const [{ path }, ...others] = await listKept();
    expect([keptIgnored, keptFiles(path), others]).toEqual([
      [{ path: ".env", keptAt: join(path, "ignored/.env") }],
      { "/ignored/.env": "KEY=theirs\n" },
      [],
    ]);
  });

  test("counts for nothing in a ranking, and is applied with the winner", async () => {
    const { cwd } = project();
    const agents = ["echo l > run.log", "seq 2 > a", "seq 1 > a; seq 900 > .env.local"].map(
      (script) => processAdapter({ command: "sh", args: ["-c", script] }),
    );
    const { winner, entries } = await compete(agents, "Go.", { cwd });
    expect([winner, winner.diff.includes("900")]).toEqual([entries[2], false]);
    await winner.apply();
    expect(sh(cwd, "tail -n1 .env.local")).toBe("900\n");
  });
});

describe("another ignored thing", () => {
  test("is never rewound", async () => {
    const { cwd } = project();
    write(cwd, { "new.db": "", "local.db-wal": "" });
    await using before = await snapshot(cwd);
    sh(cwd, "for f in app/data/* local.db* node_modules/a/*; do echo more >> $f; done");
    write(cwd, { "new.db": database });
    const edited = state(cwd);
    expect(await before.changes()).toEqual([]);
    await (await before.restore()).close();
    expect(state(cwd)).toEqual(edited);
  });

  test.each([
    "git mv app web",
    "mv app/data store",
    "mv app/data/rows rows",
    "mv local.db app/saved",
    "mkdir old; mv app local.db node_modules old",
    "mv local.db app/main.js",
    "mv node_modules vendor; rm .gitignore",
  ])("is back in its place after `%s`", async (script) => {
    const { cwd } = project();
    const original = state(cwd);
    await using before = await snapshot(cwd);
    sh(cwd, script);
    await (await before.restore()).close();
    expect(state(cwd)).toEqual(original);
  });

  test("is kept if it was copied away and deleted", async () => {
    const { cwd } = project();
    await using before = await snapshot(cwd);
    sh(cwd, "cp -r app web; rm -r app");
    await using undone = await before.restore();
    expect(keptFiles(undone.keptAt)["/before/web/data/rows"]).toBe(database);
  });

  test("stays where it is if its old place is taken", async () => {
    const { cwd } = project();
    await using before = await snapshot(cwd);
    sh(cwd, "mv local.db saved; head -c 9 /dev/zero > local.db");
    const edited = state(cwd);
    await (await before.restore()).close();
    expect(state(cwd)).toEqual(edited);
  });

  test("that an agent made in a copy is kept, unless a tool would make it again", async () => {
    const { cwd } = project();
    const copy = await isolate(cwd, { onKept() {} });
    write(copy.path, { "app/data/rows": "new", "node_modules/b/index.js": "b", a: "a" });
    sh(copy.path, "ln -s ../settings .env");
    await copy.apply();
    await copy.close();
    const [{ path }] = await listKept();
    expect([keptFiles(path), existsSync(join(cwd, "a"))]).toEqual([
      { "/ignored/app/data/rows": "new", "/ignored/.env": "../settings" },
      true,
    ]);
  });
});

test("a file that a submodule tracks in a folder that it ignores is covered", async () => {
  const { cwd } = repository(
    { "sub/.gitignore": "dist/\n", "sub/dist/lib.js": "lib\n" },
    "(cd sub; git init -q; git add -Af; git commit -qm first);",
  );
  await using before = await snapshot(cwd);
  await using copy = await isolate(cwd);
  sh(copy.path, "echo more >> sub/dist/lib.js");
  await copy.apply();
  expect(kinds(await before.changes())).toEqual(["modified sub/dist/lib.js"]);
  expect(await before.diff()).toContain("+more");
});

test("random ignore rules mean what they mean to git", async () => {
  const { cwd } = repository({ a: "a" });
  const names = ["a", "b", "ab", "a.b", "a b", "#a", "!a", "[a", "*", "a\\", "a\nb", "a\r"];
  const folders = ["", "d/", "d/e/", "e/"];
  const paths = folders.flatMap((folder) => names.map((name) => folder + name));
  write(cwd, Object.fromEntries(paths.map((path) => [path, ""])));
  const classes = "[ab] [!a] [a-c] [[:alpha:]] [Aa] [b] []a] [!]] [";
  const parts = `a b d e . * ** ? / / /**/ ${classes} \\ \\* \\# \\!`.split(" ");
  const rule = fc
    .tuple(
      fc.constantFrom("", "", "", "!", "/", "#"),
      fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }),
      fc.constantFrom("", "", "/", " ", "\\ ", "\r"),
    )
    .map((pieces) => pieces.flat().join(""));
  const file = fc.array(rule, { maxLength: 4 }).map((lines) => `${lines.join("\n")}\n`);
  const property = fc.property(file, file, (outer, inner) => {
    write(cwd, { ".gitignore": outer, "d/.gitignore": inner });
    const rules = new IgnoreRules(false);
    rules.addFolder("", outer);
    rules.addFolder("d", inner);
    const isIgnored = (path) =>
      path
        .split("/")
        .some((_name, n, all) => rules.ignores(all.slice(0, n + 1).join("/"), n < all.length - 1));
    const listed = sh(cwd, "GIT_INDEX_FILE=.git/none git ls-files -zo --exclude-standard");
    const visible = listed.split("\0");
    expect(paths.filter(isIgnored)).toEqual(paths.filter((path) => !visible.includes(path)));
  });
  const examples = [
    ["e/ \n", ""],
    ["a\\\\*\n\\\\/**/\n", ""],
    ["d\\/\n", ""],
    ["*\\/**/a\n", ""],
    ["a\r\r\n", "/**\n"],
    ["***/e/a\n", ""],
    ["e/\n", "!e/\n"],
  ];
  await fc.assert(property, { seed: 1, numRuns: 400, examples });
});
