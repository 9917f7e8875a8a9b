import {
  type ActivityFailure,
  CancellationScope,
  isCancellation,
  proxyActivities,
  TimeoutFailure,
} from "@temporalio/workflow";
import type { FleetJobError } from "../job.js";
import {
  type AgentActivities,
  agentQueue,
  type BatchInfo,
  mostExcusedAttempts,
  type Ticket,
  type Verdict,
} from "../protocol.js";

// The activity keeps the job's own time limit. This is for storing the result after it.
const savingMs = 600_000;

function runOnWorker(ticket: Ticket): Promise<Verdict> {
  const { batch, agent, index } = ticket;
  return proxyActivities<AgentActivities>({
    taskQueue: agentQueue(batch.fleet, agent),
    summary: `Job ${index}`,
    startToCloseTimeout: batch.jobTimeoutMs + savingMs,
    heartbeatTimeout: batch.heartbeatTimeoutMs,
    // A batch counts as cancelled only once its agents have ended.
    cancellationType: "WAIT_CANCELLATION_COMPLETED",
    // The activity counts the attempts. This is a backstop.
    retry: { maximumAttempts: batch.attempts + mostExcusedAttempts + 1 },
  }).runAgentJob(ticket);
}

function errorOf({ cause, message }: ActivityFailure): FleetJobError {
  const reason = cause instanceof TimeoutFailure ? "worker-lost" : undefined;
  return { code: "Invocation", reason, message: cause?.message ?? message };
}

/**
 * Gives a function that takes one job to its end, and throws only if the batch is cancelled.
 * A schedule-to-start timeout cannot tell a busy worker from none, so each agent has a watch.
 */
export function dispatcher(batch: BatchInfo): (ticket: Ticket) => Promise<Verdict> {
  const batchScope = CancellationScope.current();
  const absences = new Map<string, Promise<void>>();
  const { failAgentJob, failUnservedAgentJob } = proxyActivities<AgentActivities>({
    startToCloseTimeout: "1m",
  });
  const { awaitAgentAbsence } = proxyActivities<AgentActivities>({
    startToCloseTimeout: "365 days",
    heartbeatTimeout: batch.heartbeatTimeoutMs,
    cancellationType: "ABANDON",
  });

  return async (ticket) => {
    const { agent } = ticket;
    for (;;) {
      const absence = absences.get(agent) ?? awaitAgentAbsence(batch, agent);
      absences.set(agent, absence);
      const scope = new CancellationScope();
      absence.then(() => scope.cancel()).catch(() => {});
      try {
        return await scope.run(() => runOnWorker(ticket));
      } catch (error) {
        if (batchScope.consideredCancelled) throw error;
        if (!isCancellation(error)) return failAgentJob(ticket, errorOf(error as ActivityFailure));
      }
      const verdict = await failUnservedAgentJob(ticket);
      if (verdict) return verdict;
      if (absences.get(agent) === absence) absences.delete(agent);
    }
  };
}
