// A worker for the tests. With `mock`, a prompt is JSON: the steps for each attempt in turn.
import { createWorker } from "@anyagent/temporal";
import { mockAgent } from "@anyagent/testing";
import { activityInfo } from "@temporalio/activity";
import { NativeConnection } from "@temporalio/worker";
import "@anyagent/adapter-claude-code";
import "../../sandbox/dist/index.js";

const { address, mock, ...options } = JSON.parse(process.argv[2]);

function stepsFor({ prompt }) {
  const filled = prompt
    .replaceAll("$SECRET", process.env.DEPLOY_TOKEN)
    .replaceAll("$DEFAULT", options.defaults?.env?.FROM_DEFAULTS_KEY);
  const attempts = JSON.parse(filled);
  return attempts[activityInfo().attempt - 1] ?? attempts.at(-1);
}

const worker = await createWorker({
  ...options,
  ...(mock && { agents: [mockAgent(stepsFor).adapter] }),
  connection: await NativeConnection.connect({ address }),
});
const running = worker.run();
console.log("serving", ...worker.agents);
await running;
