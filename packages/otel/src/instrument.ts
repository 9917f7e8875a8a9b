import { type PublishedRun, subscribe } from "@anyagent/core/internal";
import { invalid, refuseUnknownOptions } from "@anyagent/core/protocol";
import { diag, type MeterProvider, metrics, type TracerProvider, trace } from "@opentelemetry/api";
import { AgentSpan } from "./agent-span.js";
import { histograms } from "./metrics.js";

/** Options for {@link instrument}. */
export interface InstrumentOptions {
  /** Also records prompts, answers, tool inputs and results, and errors' messages, with secrets hidden. */
  captureContent?: boolean;
  /** Default: the global one. */
  tracerProvider?: TracerProvider;
  /** Default: the global one. */
  meterProvider?: MeterProvider;
}

const scope = "@anyagent/otel";

let stopCurrent: (() => void) | undefined;

/** Node makes an uncaught exception of what a subscriber throws, which would end the program. */
const guarded =
  <Data>(listener: (data: Data) => void) =>
  (data: Data) => {
    try {
      listener(data);
    } catch (error) {
      diag.error(`${scope} could not record a run.`, error);
    }
  };

/**
 * Records every later run in this process as OpenTelemetry spans and metrics, and gives the function
 * that stops that. A second call takes the place of the first, so no run is recorded twice.
 */
export function instrument(options: InstrumentOptions = {}): () => void {
  refuseUnknownOptions(options, ["captureContent", "tracerProvider", "meterProvider"]);
  const { captureContent = false, tracerProvider = trace, meterProvider = metrics } = options;
  if (typeof captureContent !== "boolean") throw invalid('"captureContent" must be true or false.');
  if (typeof tracerProvider?.getTracer !== "function")
    throw invalid('"tracerProvider" must be a TracerProvider.');
  if (typeof meterProvider?.getMeter !== "function")
    throw invalid('"meterProvider" must be a MeterProvider.');
  stopCurrent?.();

  const underWay = new Map<PublishedRun, AgentSpan>();
  let isStopped = false;
  const unsubscribe = subscribe({
    "run:start": guarded(({ run }) => {
      if (isStopped) return;
      // Asked for each time, since the global providers may be set after this call.
      const tracer = tracerProvider.getTracer(scope);
      const meters = histograms(meterProvider.getMeter(scope));
      underWay.set(run, new AgentSpan(run, { tracer, meters, captureContent }));
    }),
    "run:event": guarded(({ run, event }) => underWay.get(run)?.record(event)),
    "tool:call": guarded((call) => {
      // Of a session's turns, the first is at work and the others wait.
      const mine = [...underWay].find(([run]) => run.toolCallers.includes(call.caller ?? ""));
      mine?.[1].host(call);
    }),
    "run:end": guarded(({ run, error }) => {
      const span = underWay.get(run);
      underWay.delete(run);
      // Older releases of Node skip a subscriber if another leaves during the same message.
      if (isStopped) queueMicrotask(stop);
      span?.end(error);
    }),
  });

  /** Runs that are under way are followed to their end, or their spans would never be exported. */
  function stop(): void {
    isStopped = true;
    if (underWay.size === 0) unsubscribe();
  }
  stopCurrent = stop;
  return stop;
}
