import { AnyAgentError, create } from "@anyagent/core";
import { ApplicationFailure, Context } from "@temporalio/activity";
import { jobProblem } from "../check-job.js";
import type { FleetJob, FleetJobError, JobEnding } from "../job.js";
import { workerName } from "../presence.js";
import { format, type Heartbeat, type Ticket, type Verdict } from "../protocol.js";
import { readJob, readResult, settleResult } from "../records.js";
import type { Secrets } from "../secrets.js";
import { type AttemptOutput, attemptJob } from "./attempt.js";
import { inFolder } from "./folders.js";
import { retryPlan } from "./retry.js";
import type { Site } from "./site.js";
import { tighten } from "./tighten.js";

export const verdictOf = ({ status }: JobEnding): Verdict =>
  status === "succeeded" ? status : "failed";

/** The ending as it may be stored. A patch or a value that had to be changed is no success. */
function withoutSecrets(
  { leaked, ...output }: AttemptOutput,
  failure: FleetJobError | undefined,
  secrets: Secrets,
): JobEnding {
  const variable = leaked ?? secrets.findIn([output.patch, output.json]);
  const remedy = leaked ? "The patch was left out" : 'It was replaced with "[redacted]"';
  const notice =
    variable &&
    `The job's output held the value of ${variable}. ${remedy}. If that is no secret, say so with the worker's "isSecret".`;
  const message = secrets.hideInMessage([notice, failure?.message].filter(Boolean).join(" "));
  const clean = secrets.hide(output);
  if (!failure && !notice) return { ...clean, status: "succeeded" } as JobEnding;
  const cause = failure ?? ({ code: "Invocation", reason: "secret" } as const);
  return { ...clean, status: "failed", error: { ...cause, message } };
}

/** Makes one attempt, and gives its ending or throws to ask Temporal for another. */
async function endingOf(job: FleetJob, { batch }: Ticket, beat: Heartbeat, site: Site) {
  const { cancellationSignal } = Context.current();
  const { secrets, defaults } = site.for(job.agent);
  const counted = beat.attempt - beat.excused;
  if (counted > batch.attempts) {
    const message = `The job has had its ${batch.attempts} attempts, and its worker was lost in the last.`;
    return withoutSecrets({}, { code: "Invocation", reason: "worker-lost", message }, secrets);
  }

  // Anyone who can reach the server can store a job.
  const problem = jobProblem(job);
  if (problem) return withoutSecrets({}, { code: "InvalidOptions", message: problem }, secrets);

  const deadline = AbortSignal.timeout(batch.jobTimeoutMs);
  const signal = AbortSignal.any([cancellationSignal, deadline]);
  const output: AttemptOutput = {};
  try {
    const agent = create(site.sourceOf(job.agent), defaults);
    const held = { ...job, options: tighten(defaults, job.options) };
    await inFolder(site.workDir, (cwd) =>
      attemptJob({ job: held, agent, cwd, secrets, signal, progress: beat, output }),
    );
    return withoutSecrets(output, undefined, secrets);
  } catch (cause) {
    cancellationSignal.throwIfAborted();
    if (deadline.aborted) {
      const message = `The job was stopped after ${batch.jobTimeoutMs / 1000} s, its "jobTimeoutMs".`;
      return withoutSecrets(output, { code: "Invocation", reason: "timeout", message }, secrets);
    }
    const error =
      cause instanceof AnyAgentError ? cause : new AnyAgentError("Invocation", String(cause));
    const { code, message } = error;
    const reason = error.reason ?? (beat.phase === "cloning" ? "clone" : undefined);
    const plan = retryPlan(error, { counted, excused: beat.excused, allowed: batch.attempts });
    if (!plan) return withoutSecrets(output, { code, reason, message }, secrets);
    if (plan.isExcused) beat.excused++;
    const failure = { message: secrets.hideInMessage(message), type: reason ?? code };
    throw ApplicationFailure.create({ ...failure, nextRetryDelay: plan.delayMs });
  }
}

export async function runJob(ticket: Ticket, site: Site): Promise<Verdict> {
  const context = Context.current();
  const { client, info } = context;
  const { batch, index, agent } = ticket;
  const { secrets } = site.for(agent);
  const origin = { format, index, attempt: info.attempt, worker: workerName() } as const;
  // The last heartbeat is all that Temporal hands from one attempt to the next.
  const excused = (info.heartbeatDetails as Heartbeat | undefined)?.excused ?? 0;
  const beat: Heartbeat = { ...origin, agent, excused, phase: "cloning", toolCalls: 0 };
  const send = () =>
    context.heartbeat({ ...beat, lastTool: secrets.hide(beat.lastTool)?.slice(0, 100) });
  // On a timer, since an agent can be silent for minutes. A cancellation comes as the reply to one.
  const timer = setInterval(send, 1000);
  try {
    send();
    // The last worker may have died between storing the result and saying so.
    const stored = info.attempt > 1 && (await readResult(client, batch, index));
    if (stored) return verdictOf(stored);
    const ending = await endingOf(await readJob(client, batch, index), ticket, beat, site);
    return verdictOf(await settleResult(client, batch, { ...origin, ...ending }));
  } catch (error) {
    const isShutdown = context.cancellationDetails?.workerShutdown;
    if (isShutdown) beat.excused++;
    send();
    if (!isShutdown) throw error;
    throw ApplicationFailure.create({ message: "The worker shut down.", nextRetryDelay: 1 });
  } finally {
    clearInterval(timer);
  }
}
