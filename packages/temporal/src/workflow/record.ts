import { proxyActivities, sleep } from "@temporalio/workflow";
import type { AgentActivities, RecordHeader } from "../protocol.js";

const dayMs = 86_400_000;

/**
 * Holds a piece of a batch's data, as its second argument. Temporal deletes a workflow some time
 * after it closes, so this one stays open for as long as the batch does.
 */
export async function agentBatchRecord({ batchId, waitMs }: RecordHeader): Promise<void> {
  const { isAgentBatchOpen } = proxyActivities<AgentActivities>({ startToCloseTimeout: "1m" });
  for (let wait = waitMs; await isAgentBatchOpen(batchId); wait = Math.min(wait * 2, dayMs)) {
    await sleep(wait);
  }
}
