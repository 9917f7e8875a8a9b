import { ApplicationFailure, CompleteAsyncError, Context } from "@temporalio/activity";
import type { FleetJobError } from "../job.js";
import { absence, announcedAgents, isServed } from "../presence.js";
import { type AgentActivities, format, type Ticket, unknownFormat } from "../protocol.js";
import { settleResult } from "../records.js";
import { isOpen } from "../server.js";
import { runJob, verdictOf } from "./run-job.js";
import { type AgentActivityOptions, siteOf } from "./site.js";

async function failAgentJob({ batch, index }: Ticket, error: FleetJobError) {
  const { client } = Context.current();
  return verdictOf(await settleResult(client, batch, { format, index, status: "failed", error }));
}

/**
 * The activities for a Temporal worker that you put together yourself. Register them on the fleet's
 * queue, beside `@anyagent/temporal/workflows`, and on `FLEET.AGENT` for each agent.
 */
export function agentActivities(options: AgentActivityOptions = {}): AgentActivities {
  const site = siteOf(options);
  return {
    async runAgentJob(ticket) {
      if (ticket.batch.format === format) return runJob(ticket, site);
      throw ApplicationFailure.nonRetryable(unknownFormat(ticket.batch.format), "Parse");
    },

    failAgentJob,

    async failUnservedAgentJob(ticket) {
      const { client } = Context.current();
      const { batch, agent } = ticket;
      if (await isServed(client, batch, agent)) return null;
      const served = (await announcedAgents(client, batch.fleet)).join(", ");
      const message = `No worker in the fleet "${batch.fleet}" has the agent "${agent}".${served && ` They have: ${served}.`}`;
      return failAgentJob(ticket, { code: "Invocation", reason: "no-worker", message });
    },

    async awaitAgentAbsence(batch, agent) {
      const context = Context.current();
      const timer = setInterval(context.heartbeat, batch.heartbeatTimeoutMs / 4);
      const isPresent = () => isServed(context.client, batch, agent);
      try {
        await absence(isPresent, batch.workerWaitMs, context.cancellationSignal);
      } catch (error) {
        // The batch has ended, and an answer would only put a warning in the log.
        if (context.cancellationDetails?.notFound) throw new CompleteAsyncError();
        // Never a cancellation, so that another worker takes the watch over.
        throw ApplicationFailure.retryable((error as Error).message);
      } finally {
        clearInterval(timer);
      }
    },

    isAgentBatchOpen: (batchId) => isOpen(Context.current().client, batchId),
  };
}
