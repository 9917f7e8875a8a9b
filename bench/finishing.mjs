// `runCommand` beside execa, and `until` beside the loop that one would write by hand with git.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { importBuilt } from "../scripts/workspace.mjs";
import { median, peersFolder, reportRatio } from "./measure.mjs";

const { create, processAdapter, runCommand } = await importBuilt("anyagent/dist/index.js");
const { execa } = await import(createRequire(`${peersFolder}/`).resolve("execa"));

/** The median wall time of each subject. They take turns, so that noise hits all alike. */
async function timed(rounds, subjects) {
  const samples = Object.entries(subjects).map(([name, work]) => ({ name, work, times: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const { work, times } of samples) {
      const start = performance.now();
      await work();
      times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(samples.map(({ name, times }) => [name, { ms: median(times) }]));
}

for (const [work, rounds, [program, ...args]] of [
  ["`node --version`", 41, [process.execPath, "--version"]],
  ["47 MB of output", 9, ["seq", "6000000"]],
]) {
  const results = await timed(rounds, {
    anyagent: () => runCommand([program, ...args]),
    execa: () => execa(program, args),
  });
  reportRatio(`\`runCommand\`, ${work}`, results, "ms", "execa");
}

const root = mkdtempSync(join(tmpdir(), "anyagent-bench-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));
process.env.XDG_STATE_HOME = root;

for (const [folders, rounds] of [
  [10, 21],
  [1000, 7],
]) {
  const cwd = join(root, `project-${folders}`);
  for (let folder = 0; folder < folders; folder++) {
    mkdirSync(join(cwd, `src/${folder}`), { recursive: true });
    for (let file = 0; file < 50; file++) {
      const name = `src/${folder}/${file}.${file < 5 ? "test.js" : "js"}`;
      writeFileSync(join(cwd, name), `// ${name}\n`.repeat(100));
    }
  }
  const commit =
    "git init -q && git add -A && git -c user.name=t -c user.email=t@t -c gc.auto=0 commit -qm t";
  execFileSync("sh", ["-c", commit], { cwd });
  const agent = create(processAdapter({ command: "rm", args: ["src/0/0.test.js"] }), { cwd });
  const results = await timed(rounds, {
    anyagent: () => agent.run("Go.", { until: { check: ["true"], protect: ["*.test.js"] } }),
    async loop() {
      await agent.run("Go.");
      await execa("git", ["checkout", "--", "*.test.js"], { cwd });
      await execa("true", { cwd });
    },
  });
  const work = `\`until\`, protecting ${folders * 5} of ${folders * 50} files`;
  reportRatio(work, results, "ms", "loop");
}
