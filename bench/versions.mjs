// What the check of a CLI's version adds to a cold run.
import { copyFileSync, realpathSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { cliCache, importBuilt, wirings } from "../scripts/workspace.mjs";
import { median, reportRatio } from "./measure.mjs";

const { cliPath, openTestBed } = await importBuilt("testing/dist/index.js");
const { create } = await importBuilt("core/dist/index.js");
const all = await wirings();

// The two quickest CLIs from npm, and the two whose own installers leave a bare executable.
for (const [id, isBare] of [["claude-code"], ["codex"], ["goose", true], ["opencode", true]]) {
  const wiring = all.get(id);
  const adapter = wiring.adapter();
  const steps = [{ say: "ok", times: Number.POSITIVE_INFINITY }];
  const bed = await openTestBed(wiring, steps, wiring.conformance.options);
  try {
    const installed = cliPath(wiring, { cache: cliCache });
    const bin = isBare ? join(bed.folder("bin"), id) : installed;
    if (isBare) copyFileSync(realpathSync(installed), bin);
    const subjects = { anyagent: adapter, unchecked: { ...adapter, versions: undefined } };
    const times = { anyagent: [], unchecked: [] };
    for (let round = 0; round < 21; round++) {
      for (const name of round % 2 ? Object.keys(times) : Object.keys(times).reverse()) {
        // Or the version would be remembered from the last round.
        if (isBare) utimesSync(bin, new Date(), new Date());
        const start = performance.now();
        await create(subjects[name], { ...bed.options, bin }).run("Say ok.");
        times[name].push(performance.now() - start);
      }
    }
    const results = Object.entries(times).map(([name, each]) => [name, { wall: median(each) }]);
    const work = `Cold run with the version check: ${adapter.meta.name}, ${isBare ? "bare" : "from npm"}`;
    reportRatio(work, Object.fromEntries(results), "wall", "unchecked", 1.05);
  } finally {
    await bed.close();
  }
}
