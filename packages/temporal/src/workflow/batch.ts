import {
  ApplicationFailure,
  CancellationScope,
  continueAsNew,
  defineQuery,
  setHandler,
} from "@temporalio/workflow";
import { type BatchCounts, type BatchInput, format, unknownFormat } from "../protocol.js";
import { dispatcher } from "./dispatch.js";

// A job adds up to 6 events and about 1 KB. Temporal warns at 10,240 events, and stops at 51,200.
const jobsPerHistory = 800;

/**
 * Runs a batch that `startBatch` has stored, and answers the query `progress`. Jobs and results are
 * in records of their own, so this history holds only numbers.
 */
export async function agentBatch(input: BatchInput): Promise<BatchCounts> {
  if (input?.batch?.format !== format) {
    const message = `${unknownFormat(input?.batch?.format)} Start a batch with startBatch().`;
    throw ApplicationFailure.nonRetryable(message, "InvalidOptions");
  }
  const { batch, agents, routes, counts } = input;
  setHandler(defineQuery<BatchCounts>("progress"), () => counts);

  const dispatch = dispatcher(batch);
  const first = counts.total - routes.length;
  const queue = routes.slice(0, jobsPerHistory).entries();
  const lane = async () => {
    for (const [offset, route] of queue) {
      counts[await dispatch({ batch, index: first + offset, agent: agents[route] ?? "" })]++;
    }
  };
  // On a cancellation, every lane first waits for its agent to end.
  const lanes = await Promise.allSettled(Array.from({ length: batch.concurrency }, lane));
  // Whatever its last jobs ended with, a cancelled batch ends as cancelled.
  const scope = CancellationScope.current();
  if (scope.consideredCancelled) await scope.cancelRequested;
  for (const ended of lanes) if (ended.status === "rejected") throw ended.reason;

  if (routes.length <= jobsPerHistory) return counts;
  return continueAsNew<typeof agentBatch>({ ...input, routes: routes.slice(jobsPerHistory) });
}
