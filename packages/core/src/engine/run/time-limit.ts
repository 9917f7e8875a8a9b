import type { AdapterMeta } from "../../adapter/adapter.js";
import { reportedFailure } from "../../adapter/failures/reported-failure.js";
import { onAbort } from "../../async/abort.js";
import { seconds } from "../../async/timing.js";
import { AnyAgentError } from "../../protocol/error.js";

const timeIsUp = new Error("The time is up.");

/** Stops `work` as an abort would when the time is up, and fails it as a limit. */
export async function withinTime<Value>(
  timeoutMs: number | undefined,
  meta: AdapterMeta,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  if (timeoutMs === undefined) return work(signal);
  const stop = new AbortController();
  const stopListening = onAbort(signal, () => stop.abort(signal.reason));
  const timer = setTimeout(() => stop.abort(timeIsUp), timeoutMs);
  try {
    return await work(stop.signal);
  } catch (error) {
    const isAbort = error instanceof AnyAgentError && error.code === "Aborted";
    if (!isAbort || stop.signal.reason !== timeIsUp) throw error;
    const message = `did not finish within timeoutMs (${seconds(timeoutMs)}), and was stopped.`;
    const { argv, stderr, keptAt } = error;
    const late = reportedFailure(meta, { reason: "limit", option: "timeoutMs", message });
    throw new AnyAgentError(late.code, late.message, { ...late, argv, stderr, keptAt });
  } finally {
    clearTimeout(timer);
    stopListening();
  }
}
