// `snapshot` plus `changes` against `git status`, on a packed repository of 50,000 files.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { importBuilt } from "../scripts/workspace.mjs";
import { median, reportRatio } from "./measure.mjs";

const { snapshot } = await importBuilt("workspace/dist/index.js");
const cwd = mkdtempSync(join(tmpdir(), "anyagent-bench-"));
const settings = ["user.name=bench", "user.email=bench@example.invalid", "gc.auto=0"];
const git = (...args) =>
  execFileSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], { cwd });

for (let n = 0; n < 50_000; n++) {
  const folder = join(cwd, `package-${n % 50}`, `folder-${n % 2500}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `file-${n}.js`), `export const value = ${n};\n`);
}
// Git rereads a file that is as new as its index, which would slow `git status` too.
await sleep(3000);
git("init", "-q");
git("add", "-A");
git("commit", "-qm", "first");
git("gc", "-q");

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const times = { anyagent: [], "git status": [] };
for (let round = 0; round < 9; round++) {
  times["git status"].push(await timed(() => git("status")));
  let before;
  const time = await timed(async () => {
    before = await snapshot(cwd);
    appendFileSync(join(cwd, "package-0/folder-0/file-0.js"), "// changed\n");
    if ((await before.changes()).length !== 1) throw new Error("The change was missed.");
  });
  times.anyagent.push(time);
  await before.close();
}
const results = Object.entries(times).map(([name, list]) => [name, { wall: median(list) }]);
reportRatio(
  "`snapshot` plus `changes`, 50,000 files",
  Object.fromEntries(results),
  "wall",
  "git status",
  5,
);
rmSync(cwd, { recursive: true });
