// What a sandbox adds to a run of Claude Code, whose model is served over TLS and paid for by a key.
import { execFileSync } from "node:child_process";
import { realpathSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { cliCache, importBuilt, root, wirings } from "../scripts/workspace.mjs";
import { median, report, reportRatio } from "./measure.mjs";

const { cliPath, openTestBed } = await importBuilt("testing/dist/index.js");
const { create } = await importBuilt("core/dist/index.js");
await importBuilt("sandbox/dist/index.js");

const wiring = (await wirings()).get("claude-code");
const bin = cliPath(wiring, { cache: cliCache });
const steps = [{ say: "ok", times: Number.POSITIVE_INFINITY }];
const bed = await openTestBed(wiring, steps, { bin }, { tls: true });

/** The CLI under the runtime's own command, with the nearest rules that it takes. */
function underRuntime() {
  const { home, url } = bed.model;
  const [settings, script] = ["srt.json", "claude"].map((name) =>
    join(bed.folder("runtime"), name),
  );
  const rules = {
    filesystem: { denyRead: [], allowWrite: [bed.cwd, home, "/tmp"], denyWrite: [] },
    network: { allowedDomains: [new URL(url).host], deniedDomains: [], tlsTerminate: {} },
    credentials: { envVars: [{ name: "ANTHROPIC_API_KEY", mode: "mask" }] },
  };
  const srt = realpathSync(
    join(root, "packages/sandbox/node_modules/@anthropic-ai/sandbox-runtime/dist/cli.js"),
  );
  writeFileSync(settings, JSON.stringify(rules));
  writeFileSync(script, `#!/bin/sh\nexec node '${srt}' --settings '${settings}' -- '${bin}' "$@"`, {
    mode: 0o755,
  });
  return create({ ...wiring.adapter(), versions: undefined }, { ...bed.options, bin: script });
}

// Processes in a sandbox's namespaces are not all waited for, so the whole machine's time is taken.
const busyMs = () =>
  cpus().reduce((sum, { times }) => sum + times.user + times.sys + times.nice, 0);

/** The median of what `clock` shows for each subject. Subjects take turns. */
async function timed(subjects, rounds, clock) {
  const samples = Object.fromEntries(Object.keys(subjects).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(subjects)) {
      const start = clock();
      await run();
      samples[name].push(clock() - start);
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, each]) => [name, median(each)]));
}

try {
  execFileSync("git", ["clone", "--quiet", root, bed.cwd]);
  const runtime = underRuntime();
  const cold = await timed(
    {
      plain: () => bed.agent.run("Say ok."),
      anyagent: () => bed.agent.run("Say ok.", { sandbox: true }),
      runtime: () => runtime.run("Say ok."),
    },
    21,
    busyMs,
  );
  const [ours, its] = [cold.anyagent - cold.plain, cold.runtime - cold.plain];
  report(
    "CPU that a sandbox adds to a cold run",
    `plain run ${cold.plain}; anyagent adds ${ours}, the runtime's command adds ${its} ms`,
    `${(ours / its).toFixed(2)} of the runtime`,
    1,
    ours <= its,
  );

  const [open, confined] = [bed.session(), bed.session({ sandbox: true })];
  const turns = { plain: () => open.run("Say ok."), anyagent: () => confined.run("Say ok.") };
  await timed(turns, 5, () => 0);
  const warm = await timed(turns, 41, () => performance.now());
  const results = { anyagent: { wall: warm.anyagent }, plain: { wall: warm.plain } };
  reportRatio("Warm turn in a sandbox", results, "wall", "plain", 1.1);
} finally {
  await bed.close();
}
