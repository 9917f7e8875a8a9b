import { follow, throwIfAborted } from "../async/abort.js";
import type { AgentEvent, RunResult } from "../contract/events.js";
import { asAnyAgentError } from "../errors/wrap.js";
import { isRecord } from "../kit/values.js";
import type { RunOptions } from "../options/table.js";
import { hideInError } from "../secrets/error.js";
import { noteSecrets } from "../secrets/events.js";
import { Secrets } from "../secrets/secrets.js";
import { EventLog } from "./event-log.js";

/**
 * A prompt under way. Await it for the result, iterate it for events, or both. A failure is thrown
 * by `await` and by the loop. Leaving the loop only stops watching.
 */
export interface Run<Json = unknown> extends Promise<RunResult<Json>>, AsyncIterable<AgentEvent> {
  /** Stops the agent and all that it started. `reason` becomes the error's `cause`. */
  abort(reason?: unknown): void;
}

export type Summary = Omit<RunResult, "events">;

export interface RunControl {
  signal: AbortSignal;
  emit(event: AgentEvent): void;
  /** What must be hidden in all that leaves the run. Each turn adds its own. */
  secrets: Secrets;
  /** Gives a promise to wait for if the caller is far behind in reading the events. */
  backlog?(): Promise<void> | undefined;
}

/**
 * Starts `work` as a run. `layers` are the options that apply, defaults first, and may be
 * unchecked: the signal of every layer stops the run.
 */
export function startRun<Json>(
  layers: Pick<RunOptions, "signal" | "keepEvents">[],
  work: (control: RunControl) => Promise<Summary>,
): Run<Json> {
  const keep = layers.reduce((kept, layer) => layer?.keepEvents ?? kept, true);
  const log = new EventLog(keep);
  const secrets = new Secrets(process.env);
  const controller = new AbortController();
  const abort = (reason?: unknown) => controller.abort(reason);
  const signals = layers
    .map((layer) => layer?.signal)
    .filter((signal) => isRecord(signal) && "addEventListener" in signal);
  const stopListening = follow(controller, signals);

  const result = (async () => {
    try {
      throwIfAborted(controller.signal);
      const control = {
        signal: controller.signal,
        emit: (event: AgentEvent) => log.push(event),
        secrets,
        backlog: () => log.backlog(),
      };
      const { raw, ...summary } = await work(control);
      log.push({ type: "done", result: summary });
      log.end();
      let history: AgentEvent[] | undefined;
      return {
        ...summary,
        raw,
        // Built on first use, since most callers never look.
        get events() {
          history ??= log.history;
          return history;
        },
        set events(replacement) {
          history = replacement;
        },
      } as RunResult<Json>;
    } catch (cause) {
      const error = hideInError(asAnyAgentError(cause), secrets);
      log.end(error);
      throw error;
    } finally {
      stopListening();
    }
  })();
  // The caller may only iterate, or not care at all.
  result.catch(() => {});
  const run = Object.assign(result, { abort, [Symbol.asyncIterator]: () => log.iterator() });
  noteSecrets(run, secrets);
  return run;
}
