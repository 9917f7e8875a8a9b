// Runs one prompt over many repositories, and saves a patch for each in ./patches.
//   node main.ts AGENT_ID PROMPT REPO...
import "anyagent";
import { mkdirSync, writeFileSync } from "node:fs";
import { startBatch } from "@anyagent/temporal";
import { Client, Connection } from "@temporalio/client";

const [agent, prompt, ...repos] = process.argv.slice(2);
if (!agent || !prompt || repos.length === 0) {
  console.error("Usage: main.ts AGENT_ID PROMPT REPO...");
  process.exit(2);
}

const connection = await Connection.connect({ address: process.env.TEMPORAL_ADDRESS });
const jobs = repos.map((repo) => ({ repo, prompt, agent }));
const batch = await startBatch(new Client({ connection }), jobs, { concurrency: 20 });
console.error(`Started ${batch.id}`);

async function showProgress() {
  const { succeeded, failed, total, running, unserved } = await batch.progress();
  const missing = unserved.length > 0 ? `; no worker has ${unserved}` : "";
  console.error(`${succeeded + failed} of ${total} done, ${running.length} running${missing}`);
}
const timer = setInterval(
  () => showProgress().catch(({ message }) => console.error(message)),
  5000,
);
process.once("SIGINT", () => batch.cancel());

mkdirSync("patches", { recursive: true });
for await (const { index, status, text, patch, error } of batch.results()) {
  const file = patch ? `patches/${batch.id}-${index}.patch` : undefined;
  if (file && patch) writeFileSync(file, patch);
  console.log(JSON.stringify({ repo: repos[index], status, text, file, error }));
  if (error) process.exitCode = 1;
}
clearInterval(timer);
await connection.close();
