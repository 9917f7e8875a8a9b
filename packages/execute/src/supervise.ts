import { AnyAgentError } from "@anyagent/core";
import { invalid, messageOf, milliseconds } from "@anyagent/core/protocol";
import type { AdapterModule, ExecutionContext, ExecutionResult, StreamEvent } from "./job.js";

// An agent is gone well within this. A custom adapter may ignore its signal for ever.
const stopGraceMs = 6000;
// Shorter, so that a listener that hangs does not cost a stopped job its session and its cost.
const listenerGraceMs = 5000;
// setTimeout fires at once when given more.
const longestTimeoutSec = 2_147_483;

/** A signal whose reason says why the job was stopped, and promises for having waited enough. */
function stopper({ signal, config }: Pick<ExecutionContext, "signal" | "config">) {
  const { timeoutSec = 0, timeoutMs } = config ?? {};
  if (typeof timeoutSec !== "number" || !(timeoutSec >= 0 && timeoutSec <= longestTimeoutSec)) {
    throw new AnyAgentError(
      "InvalidOptions",
      `"timeoutSec" must be a number from 0 to ${longestTimeoutSec}.`,
    );
  }
  const time = milliseconds(1);
  if (timeoutMs !== undefined && !time.accepts(timeoutMs))
    throw invalid(`"timeoutMs" must be ${time.expected}.`);
  const controller = new AbortController();
  const stop = (why: string) => controller.abort(new Error(why));
  const timers =
    timeoutSec > 0 ? [setTimeout(stop, timeoutSec * 1000, `timed out after ${timeoutSec} s`)] : [];
  // The run's own limit would stop neither a custom adapter nor the wait for a listener.
  if (timeoutMs)
    timers.push(setTimeout(stop, timeoutMs, `timed out after ${timeoutMs / 1000} s (timeoutMs)`));
  const afterStop = (ms: number) =>
    new Promise<undefined>((resolve) => {
      controller.signal.addEventListener("abort", () =>
        timers.push(setTimeout(() => resolve(undefined), ms)),
      );
    });
  const [givenUp, listenerGivenUp] = [afterStop(stopGraceMs), afterStop(listenerGraceMs)];
  const onAbort = () => stop("aborted");
  signal?.addEventListener("abort", onAbort);
  if (signal?.aborted) onAbort();
  const release = () => {
    timers.forEach(clearTimeout);
    signal?.removeEventListener("abort", onAbort);
  };
  return { signal: controller.signal, stop, givenUp, listenerGivenUp, release };
}

async function attempt<Stored>(module: AdapterModule, context: ExecutionContext<Stored>) {
  const { sessionCodec: codec, sessionParams: stored, onEvent, config = {} } = context;
  const given =
    stored === undefined || stored === null ? null : codec ? codec.deserialize(stored) : stored;
  const { signal, stop, givenUp, listenerGivenUp, release } = stopper(context);
  let isListening = true;
  const waiting = new Set<() => void>();
  void listenerGivenUp.then(() => {
    isListening = false;
    for (const stopWaiting of waiting) stopWaiting();
  });
  const tell = async (event: StreamEvent) => {
    try {
      if (isListening) await onEvent?.(event);
    } catch (error) {
      stop(`onEvent threw: ${messageOf(error)}`);
    }
  };
  // Not a race with `listenerGivenUp`, which would hold on to something for every event.
  const report = (event: StreamEvent) =>
    new Promise<void>((resolve) => {
      waiting.add(resolve);
      void tell(event).then(() => {
        waiting.delete(resolve);
        resolve();
      });
    });
  const job = {
    ...context,
    config,
    signal,
    onEvent: report,
    sessionCodec: undefined,
    sessionParams: given,
  };
  const running = (async () =>
    signal.aborted ? undefined : module.execute(job as ExecutionContext))();
  const settled = running.catch(
    (error): Partial<ExecutionResult> => ({ errorMessage: messageOf(error) || "failed" }),
  );
  const outcome = { ...(await Promise.race([settled, givenUp]).finally(release)) };
  if (!signal.aborted) return outcome;
  return { ...outcome, errorMessage: messageOf(signal.reason) };
}

/** The job has already failed, so a listener that fails or hangs has nothing to add. */
async function reportFailure(context: Pick<ExecutionContext, "onEvent">, message: string) {
  let timer: NodeJS.Timeout | undefined;
  await new Promise((resolve) => {
    timer = setTimeout(resolve, listenerGraceMs);
    (async () => context.onEvent?.({ type: "error", message }))().then(resolve, resolve);
  });
  clearTimeout(timer);
}

/** Runs a job to a whole record, whatever its adapter returns or throws. */
export async function supervise<Stored>(
  module: AdapterModule,
  context: ExecutionContext<Stored>,
): Promise<ExecutionResult<Stored>> {
  const startedAt = performance.now();
  let outcome: Partial<ExecutionResult> = {};
  // A job that never got to its session has not lost it.
  let sessionParams: Stored | null = context?.sessionParams ?? null;
  try {
    outcome = await attempt(module, context);
    const { sessionParams: params, clearSession } = outcome;
    if (params)
      sessionParams = context.sessionCodec
        ? context.sessionCodec.serialize(params)
        : (params as Stored);
    else if (clearSession || params === null) sessionParams = null;
  } catch (error) {
    outcome.errorMessage = messageOf(error);
  }
  const errorMessage =
    outcome.errorMessage ?? (outcome.exitCode ? `exited with code ${outcome.exitCode}` : null);
  if (errorMessage !== null) await reportFailure(context, errorMessage);
  return {
    exitCode: errorMessage === null ? 0 : outcome.exitCode || 1,
    summary: outcome.summary ?? null,
    costUsd: outcome.costUsd ?? null,
    model: outcome.model ?? null,
    errorMessage,
    durationMs: outcome.durationMs ?? Math.round(performance.now() - startedAt),
    sessionParams,
    clearSession: outcome.clearSession ?? false,
  };
}
