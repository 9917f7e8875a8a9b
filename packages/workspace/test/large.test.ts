import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isolate, snapshot } from "../src/index.js";
import { filesWorthAThread } from "../src/record/stat-queue.js";
import { inHost } from "./host.js";
import { kinds, letTimePass, repository, sh, state } from "./repository.js";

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
