// npm run bench [PART...]. Each part prints rows of the table in docs/performance.md.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { cliCache, importBuilt, root, run, wirings } from "../scripts/workspace.mjs";
import { peersFolder } from "./measure.mjs";

const known = [
  "cost",
  "interfaces",
  "detect",
  "versions",
  "latency",
  "warm",
  "sandbox",
  "soak",
  "finishing",
  "workspace",
];
const parts = process.argv.length > 2 ? process.argv.slice(2) : known;
if (!parts.every((part) => known.includes(part)))
  throw new Error(`The parts are: ${known.join(" ")}`);

if (!existsSync(join(peersFolder, "node_modules"))) {
  mkdirSync(peersFolder, { recursive: true });
  const peers = ["execa@9.6.0", "@anthropic-ai/claude-agent-sdk@0.3.358"];
  // The optional packages are the SDK's own copy of the CLI.
  run("npm", ["install", "--prefix", peersFolder, "--omit=optional", ...peers], { stdio: "pipe" });
}
const { installCli } = await importBuilt("testing/dist/index.js");
for (const [id, wiring] of await wirings()) {
  const forWarm =
    parts.includes("warm") && wiring.pinned && wiring.adapter().capabilities.liveSession;
  const forAll = wiring.pinned && parts.some((part) => ["detect", "versions"].includes(part));
  if (
    forWarm ||
    forAll ||
    (parts.some((part) => ["latency", "sandbox"].includes(part)) && id === "claude-code")
  )
    await installCli(wiring, { cache: cliCache });
}

console.log(
  `Node ${process.versions.node}, ${process.platform}, ${cpus().length} cores of ${cpus()[0].model}\n`,
);
console.log("| Work | Measured | Result | Target |\n| --- | --- | --- | --- |");
for (const part of parts) {
  const command = [process.execPath, "--expose-gc", `bench/${part}.mjs`];
  const { status } = spawnSync(join(root, "scripts/private-network.sh"), command, {
    cwd: root,
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
