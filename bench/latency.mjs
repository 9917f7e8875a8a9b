// Wall time on the real Claude Code, against its own SDK.
import { cliCache, importBuilt, wirings } from "../scripts/workspace.mjs";
import { compare, reportRatio } from "./measure.mjs";

const { cliPath, openTestBed } = await importBuilt("testing/dist/index.js");
const wiring = (await wirings()).get("claude-code");
const bin = cliPath(wiring, { cache: cliCache });
const bed = await openTestBed(wiring, [{ say: "ok", times: Number.POSITIVE_INFINITY }]);
try {
  const results = await compare(["anyagent", "sdk"], {
    bin,
    env: bed.model.options.env,
    cwd: bed.cwd,
    rounds: 31,
  });
  reportRatio("Real Claude Code, from the import: first text", results, "textWithImport", "sdk", 1);
  reportRatio("Real Claude Code, from the import: result", results, "resultWithImport", "sdk", 1);
  reportRatio("Real Claude Code, from the call: first text", results, "text", "sdk");
  reportRatio("Real Claude Code, from the call: result", results, "result", "sdk");
  reportRatio("Real Claude Code, from the call: end of the loop", results, "end", "sdk");
} finally {
  await bed.close();
}
