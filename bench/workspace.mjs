// Snapshots and copies against git's own commands, on a packed repository of 50,000 files.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/workspace.mjs";
import { median, report, reportRatio } from "./measure.mjs";

const library = pathToFileURL(join(root, "packages/workspace/dist/index.js")).href;
const { isolate, snapshot } = await import(library);
const base = mkdtempSync(join(tmpdir(), "anyagent-bench-"));
const cwd = join(base, "project");
// Copies go to the same disk as git's worktrees.
process.env.XDG_STATE_HOME = join(base, "state");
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

/** Each subject gives its clean-up, which is not timed. They take turns, and turns at going first. */
async function race(work, most, rounds, subjects) {
  const names = Object.keys(subjects);
  const times = Object.fromEntries(names.map((name) => [name, []]));
  const cleanUps = [];
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 ? names.toReversed() : names) {
      const start = performance.now();
      cleanUps.push(await subjects[name](round));
      times[name].push(performance.now() - start);
    }
  }
  // Left to the end, since ext4 is slow to make files just after many were deleted.
  for (const cleanUp of cleanUps) await cleanUp?.();
  const results = Object.fromEntries(names.map((name) => [name, { wall: median(times[name]) }]));
  reportRatio(`${work}, 50,000 files`, results, "wall", names[1], most);
}

async function expectOneChange(handle, folder) {
  appendFileSync(join(folder, "package-0/folder-0/file-0.js"), "// changed\n");
  if ((await handle.changes()).length !== 1) throw new Error("The change was missed.");
}

await race("`snapshot` plus `changes`", 4, 15, {
  async anyagent() {
    const before = await snapshot(cwd);
    await expectOneChange(before, cwd);
    await before.close();
  },
  "git status": () => void git("status"),
});

// As before each turn of a session: the project has an earlier one, and a file has changed since.
await (await snapshot(cwd, { keep: true })).close();
const takeAfterEdit = (options) => async () => {
  appendFileSync(join(cwd, "package-0/folder-0/file-0.js"), "// changed\n");
  await (await snapshot(cwd, options)).close();
};
await race("`snapshot` with `keep`", 1, 19, {
  anyagent: takeAfterEdit({ keep: true }),
  "a plain `snapshot`": takeAfterEdit({}),
});

await race("`isolate`", 1.3, 7, {
  async anyagent() {
    const copy = await isolate(cwd);
    return () => expectOneChange(copy, copy.path).finally(() => copy.close({ force: true }));
  },
  "git worktree add": (round) => void git("worktree", "add", "-q", "--detach", `../tree-${round}`),
});

const alone = `const copy = await (await import(process.argv[1])).isolate(process.argv[2]);
  console.log(process.resourceUsage().maxRSS * 1024 / 1e6);
  await copy.close({ force: true });`;
// Linux counts the peak of the process that forks, so a small shell stands in between.
const command = [process.execPath, "--input-type=module", "-e", alone, library, cwd];
const peak = Number(execFileSync("sh", ["-c", '"$@"; exit $?', "sh", ...command]));
const figure = `${peak.toFixed(0)} MB`;
report("`isolate`, peak memory", "a new process", figure, "under 300 MB", peak < 300);
rmSync(base, { recursive: true });
