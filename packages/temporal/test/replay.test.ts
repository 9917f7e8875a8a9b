import { fileURLToPath } from "node:url";
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from "@temporalio/worker";
import { expect, test } from "vitest";
import { releases } from "./stored.js";

const logger = new DefaultLogger("ERROR");
Runtime.install({ logger });

const workflowsPath = fileURLToPath(new URL("../dist/workflows.js", import.meta.url));
const workflowBundle = await bundleWorkflowCode({ workflowsPath, logger });
const replay = (history) => Worker.runReplayHistory({ workflowBundle }, history, "stored");

test.each(releases)("the history that $name recorded replays", async ({ history }) => {
  await expect(replay(history)).resolves.toBeUndefined();
  // The replay can fail: it does when the workflow would now take another step.
  const other = JSON.parse(JSON.stringify(history).replaceAll("runAgentJob", "anotherActivity"));
  await expect(replay(other)).rejects.toMatchObject({ name: "DeterminismViolationError" });
});
