import { rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { processAdapter } from "@anyagent/adapter-process";
import { expect, test } from "vitest";
import { compete, isolate, snapshot } from "../src/index.js";
import { RuleIndex } from "../src/record/rule-index.js";
import { filesWorthAThread } from "../src/record/stat-queue.js";
import { inHost } from "./host.js";
import { kinds, letTimePass, repository, sh, state, write } from "./repository.js";

// In a project this large a second thread looks at the files first, and git looks at them again.
function largeProject() {
  const filler = Array.from({ length: filesWorthAThread }, (_each, n) => [`z/${n % 50}/${n}`, "z"]);
  const names = ["edited", "private", "gone", "was-file", "was-folder/x", "é", "other/x"];
  const files = Object.fromEntries([...names.map((name) => [`a/${name}`, "1"]), ...filler]);
  const { cwd } = repository(files, `chmod 640 a/gone; echo 1 > "$(printf 'a/caf\\351')";`);
  letTimePass(cwd);
  return cwd;
}

const edits = `cd a
  touch -r edited ../.git/then; printf 2 > edited; touch -r ../.git/then edited
  chmod 600 private; rm -r gone é caf* was-file was-folder
  mkdir was-file; echo 1 > was-file/y; ln -s other was-folder`;

const changed = [
  "deleted a/caf\ufffd",
  "modified a/edited",
  "deleted a/gone",
  "modified a/private",
  "deleted a/was-file",
  "added a/was-file/y",
  "added a/was-folder",
  "deleted a/was-folder/x",
  "deleted a/é",
];

test("a large project's changes are all seen and undone, even one that keeps a file's size and time", async () => {
  const cwd = largeProject();
  const original = state(cwd);
  await using before = await snapshot(cwd);
  sh(cwd, edits);
  rmSync(join(cwd, ".git"), { recursive: true });
  expect(kinds(await before.changes())).toEqual(changed);
  await (await before.restore()).close();
  expect(state(cwd)).toEqual(original);
});

test("a large project's copy has its files and modes, with the work that is not committed", async () => {
  const cwd = largeProject();
  sh(cwd, edits);
  await using copy = await isolate(cwd);
  expect(state(copy.path)).toEqual(state(cwd));
  expect(await copy.changes()).toEqual([]);
});

test("a large project is recorded where threads are forbidden", async () => {
  const program = `
    const before = await snapshot(".");
    sh(".", ${JSON.stringify(edits)});
    console.log(process.permission.has("worker"), (await before.changes()).length);
    await before.close();`;
  const NODE_OPTIONS = "--permission --allow-fs-read=* --allow-fs-write=* --allow-child-process";
  const { stdout, stderr } = await inHost(largeProject(), program, { env: { NODE_OPTIONS } });
  expect(stdout, stderr).toBe(`false ${changed.length}\n`);
});

test("a file of over 2 GiB is deleted by an apply, and a diff names the limit", async () => {
  const { cwd } = repository({ a: "a\n" });
  write(cwd, { image: "only here" });
  truncateSync(join(cwd, "image"), 2 ** 31 + 1);
  await using copy = await isolate(cwd);
  sh(copy.path, "rm image; echo more >> a");
  expect(kinds(await copy.changes())).toEqual(["modified a", "deleted image"]);
  await expect(copy.diff()).rejects.toThrow("over 512 MiB: image.");
  expect(await copy.diff({ paths: ["a"] })).toContain("+more");
  const { keptAt } = await copy.apply();
  expect(sh(cwd, `ls; head -c9 ${keptAt}/before/image`)).toBe("a\nonly here");
});

test("an entry with a file too large for a diff can win, and its holes stay holes", async () => {
  const { cwd } = repository({ a: "a\n" });
  const script = "echo end | dd of=image bs=1048576 seek=512";
  const agent = processAdapter({ command: "sh", args: ["-c", script] });
  const { winner } = await compete([agent], "Go.", { cwd });
  expect([winner.diff, winner.diffError]).toEqual(["", expect.stringContaining("512 MiB")]);
  await winner.apply();
  expect(sh(cwd, "tail -c4 image")).toBe("end\n");
  expect(statSync(join(cwd, "image")).blocks).toBeLessThan(10_000);
});

test.each([
  "name-#.log",
  "*.e#x",
  "/packages/*/out-#/",
  "**/gen-#/**",
  "[Bb]in-#-?",
  "[a-c]in-#-[a-z]",
])("a path is held against few of 5,000 rules such as %s", (form) => {
  const rules = Array.from({ length: 5000 }, (_each, n) => form.replace("#", String(n)));
  const path = "packages/a/out-4321/gen-4321/bin-4321-a/name-4321.log.e4321x";
  const candidates = new RuleIndex(rules).candidatesFor(path);
  expect(candidates).toContain(4321);
  expect(candidates.length).toBeLessThan(5);
});
