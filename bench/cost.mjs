// The host's own CPU time and memory, against a fake CLI.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../scripts/workspace.mjs";
import { compare, median, report, reportRatio } from "./measure.mjs";

const all = ["anyagent", "floor", "execa", "sdk"];
const bin = join(root, "bench/fake-claude.mjs");
const on = (work, job, names = all) =>
  compare(names, { bin, env: { PATH: process.env.PATH, WORK: work }, ...job });

const first = await on("", { rounds: 15 });
reportRatio('`import "anyagent"`, CPU', first, "load", "execa", 0.35);
reportRatio("Import and first run, CPU", first, "total", "sdk", 0.6);
reportRatio(
  "300,000 streamed lines, CPU",
  await on("lines:300000", { rounds: 21 }),
  "work",
  "floor",
  1.4,
);
reportRatio("One 32 MB line, CPU", await on("line:32"), "work", "floor", 1.5);
reportRatio("100 runs at once, CPU", await on("", { runs: 100, rounds: 3 }), "work", "execa", 1.3);
for (const size of [500, 5000]) {
  const results = await on(`output:${size}`, { keepEvents: false, rounds: 1 }, [
    "anyagent",
    "floor",
  ]);
  reportRatio(
    `${size} MB of tool output, \`keepEvents: false\`, peak memory`,
    results,
    "memory",
    "floor",
    1.5,
    "MB",
  );
}

// Node's permission model makes any attempt to start a process throw.
const detecting = `
  const { detect } = await import("./packages/anyagent/dist/index.js");
  const start = performance.now();
  await detect();
  console.log(performance.now() - start);`;
const flags = ["--permission", "--allow-fs-read=*", "--input-type=module", "-e", detecting];
const env = { PATH: "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin", HOME: join(root, "bench") };
const ms = median(
  Array.from({ length: 7 }, () =>
    Number(execFileSync(process.execPath, flags, { cwd: root, env })),
  ),
);
report(
  "First `detect()`, wall time",
  `anyagent ${ms.toFixed(1)} ms`,
  "no process",
  "under 20 ms",
  ms < 20,
);
