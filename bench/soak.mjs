// 2,000 runs, half of them aborted at a random moment, must leave nothing behind. Linux only.
import { getEventListeners } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { importBuilt } from "../scripts/workspace.mjs";
import { report } from "./measure.mjs";

const { create } = await importBuilt("anyagent/dist/index.js");
const [cwd, temp] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "anyagent-soak-")));
process.env.TMPDIR = temp;
const bin = join(cwd, "cli");
const result = JSON.stringify({ type: "result", subtype: "success", result: "ok" });
// Like an agent in a shell command, it has a child in a session of its own.
writeFileSync(
  bin,
  `#!/bin/sh\nsetsid sleep 600 >/dev/null 2>&1 &\nread -r _\nsleep 0.02\necho '${result}'\n`,
  { mode: 0o755 },
);
const { signal } = new AbortController();
const agent = create("claude-code", {
  bin,
  cwd,
  signal,
  env: { SOAK: cwd },
  systemPrompt: "Needs a file.",
});

let seed = 1;
const random = () => {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
};

const outcomes = { ok: 0, Aborted: 0 };
async function worker(runs) {
  for (let n = 0; n < runs; n++) {
    const run = agent.run("hi");
    if (random() < 0.5) setTimeout(() => run.abort(), random() * 40);
    const outcome = await run.then(
      ({ text }) => text,
      ({ code }) => code,
    );
    if (!(outcome in outcomes)) await run;
    outcomes[outcome]++;
  }
}

function isOurs(pid) {
  try {
    return readFileSync(`/proc/${pid}/environ`, "latin1").includes(`SOAK=${cwd}`);
  } catch {
    return false;
  }
}

async function stateAfter(runs) {
  await Promise.all(Array.from({ length: 10 }, () => worker(runs / 10)));
  await sleep(2000);
  globalThis.gc();
  const onProcess = process.eventNames().flatMap((name) => process.listeners(name));
  return {
    processes: readdirSync("/proc").filter(isOurs).length,
    files: readdirSync(temp).length,
    descriptors: readdirSync("/proc/self/fd").length,
    listeners: getEventListeners(signal, "abort").length + onProcess.length,
    heap: process.memoryUsage().heapUsed / 2 ** 20,
  };
}

const before = await stateAfter(200);
const after = await stateAfter(1800);
const left = {
  ...after,
  descriptors: after.descriptors - before.descriptors,
  listeners: after.listeners - before.listeners,
};
const { heap: _heap, ...counts } = left;
const growth = after.heap - before.heap;
report(
  `Soak: ${outcomes.ok + outcomes.Aborted} runs, ${outcomes.Aborted} aborted`,
  Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(", "),
  `heap ${growth < 0 ? "" : "+"}${growth.toFixed(1)} MB`,
  "none left, under +2 MB",
  Object.values(counts).every((count) => count === 0) && growth < 2,
);
for (const folder of [cwd, temp]) rmSync(folder, { recursive: true });
