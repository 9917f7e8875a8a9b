// The host's own CPU time and memory, against a fake CLI.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/workspace.mjs";
import { compare, reportRatio } from "./measure.mjs";

const all = ["anyagent", "floor", "execa", "sdk"];
// Laid out as npm installs the real one, whose version is read from its package.
const fakePackage = join(root, ".cache/bench-cli/node_modules/@anthropic-ai/claude-code");
const bin = join(fakePackage, "cli.mjs");
cpSync(join(root, "bench/fake-claude.mjs"), bin);
writeFileSync(join(fakePackage, "package.json"), '{ "version": "2.1.358" }');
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
  1.6,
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
