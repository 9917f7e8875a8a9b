// A cold run against a warm turn, on each real CLI that has live sessions.
import { cliCache, importBuilt, wirings } from "../scripts/workspace.mjs";
import { median, report } from "./measure.mjs";

const { cliPath, openTestBed } = await importBuilt("testing/dist/index.js");

/** The first try is not counted: it pays for what a CLI sets up once. */
async function typical(start) {
  await start();
  const times = [];
  for (let n = 0; n < 5; n++) times.push((await start()).durationMs);
  return median(times);
}

for (const wiring of (await wirings()).values()) {
  const { meta, capabilities } = wiring.adapter();
  if (!wiring.pinned || !capabilities.liveSession) continue;
  const options = { ...wiring.conformance.options, bin: cliPath(wiring, { cache: cliCache }) };
  const bed = await openTestBed(wiring, [{ say: "ok", times: Number.POSITIVE_INFINITY }], options);
  try {
    const cold = await typical(() => bed.agent.run("Say ok."));
    const session = bed.session();
    const warm = await typical(() => session.run("Say ok."));
    const gain = cold / warm;
    report(
      `Warm turn: ${meta.name}`,
      `cold ${cold}, warm ${warm} ms`,
      `${gain.toFixed(1)} times faster`,
      "at least 4",
      gain >= 4,
    );
    if (wiring.conformance.switchesModel) {
      let turns = 0;
      const next = () => (turns++ % 2 ? undefined : wiring.conformance.model.option);
      const switched = await typical(() => session.run("Say ok.", { model: next() }));
      const times = `cold ${cold}, warm ${switched} ms`;
      const result = `${(cold / switched).toFixed(1)} times faster`;
      report(
        `Turn on another model: ${meta.name}`,
        times,
        result,
        "at least 3",
        cold / switched >= 3,
      );
    }
  } finally {
    await bed.close();
  }
}
