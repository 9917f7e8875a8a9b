import type { Adapter } from "../adapter/adapter.js";
import { throwIfAborted } from "../async/abort.js";
import { asyncDispose } from "../async/dispose.js";
import { requireCapability } from "../manifest/support.js";
import { checkValues } from "../protocol/check-options.js";
import type { JsonOf, Schema } from "../protocol/option-values.js";
import type { RunOptions, SessionOptions } from "../protocol/options.js";
import { invalid } from "../protocol/refusals.js";
import type { AgentService } from "../protocol/service.js";
import { OptionsCaller, requestFor } from "./caller.js";
import { type Run, startRun } from "./run.js";
import { followTask } from "./task.js";

/** A conversation. Turns run one at a time, in the order in which they were asked for. */
export interface Session<Json = unknown> extends AsyncDisposable {
  /** Pass it as `resume` to continue later. A new session gets it early in its first turn. */
  readonly id: string | undefined;
  /** Takes the next turn. Options apply to this turn alone, except `cwd`, which is remembered. */
  run<S extends Schema | undefined = undefined>(
    prompt: string,
    options?: Omit<RunOptions<S>, "resume" | "forkSession">,
  ): Run<JsonOf<S, Json>>;
  /** Starts the CLI ahead of the first prompt. Needs `liveSession`. */
  warm(): Promise<void>;
  /** Replaces the history with a summary, after any turns that are under way. */
  compact(): Promise<void>;
  /** Aborts any unfinished turn and ends the CLI. The conversation can still be resumed. */
  close(): Promise<void>;
}

/** What a client knows of its agent. */
export interface Binding {
  adapter: Adapter;
  /** It is called on first use, so it may load code. */
  service(): AgentService;
  /** The options that apply, once they are known to be good together and on this agent. */
  resolve(defaults: RunOptions, given: RunOptions): RunOptions;
}

export function openSession<Json>(
  { adapter, service, resolve }: Binding,
  inherited: RunOptions,
  given: SessionOptions,
): Session<Json> {
  checkValues(given, "session");
  const { fork, keepAliveMs, budget, ...own } = given;
  const defaults = resolve(inherited, { ...own, forkSession: fork });
  try {
    if (budget) resolve(defaults, budget);
  } catch (refusal) {
    throw Object.assign(refusal as Error, { option: "budget" });
  }

  let id = defaults.forkSession ? undefined : defaults.resume;
  const onSessionId = (latest: string | undefined) => {
    id = latest;
  };
  const session = service().open(
    { ...requestFor(defaults), keepAliveMs, budget: budget && { ...budget } },
    Object.assign(new OptionsCaller(defaults), { onSessionId }),
  );
  const closing = new AbortController();
  const layers = [inherited, own, { signal: closing.signal }];
  const refuseIfClosed = () => {
    if (closing.signal.aborted) throw invalid("This session is closed. Resume it in a new one.");
  };

  const run: Session<Json>["run"] = (prompt, turnOptions = {}) =>
    startRun(adapter, session, {
      prompt,
      layers: closing.signal.aborted ? [] : [...layers, turnOptions],
      resolve() {
        refuseIfClosed();
        const { resume, forkSession } = { ...turnOptions } as RunOptions;
        if (resume !== undefined || forkSession !== undefined) {
          const message =
            'A session threads its own id: give "resume" and "fork" to agent.session().';
          throw invalid(message, { option: resume === undefined ? "forkSession" : "resume" });
        }
        return { options: resolve(defaults, turnOptions), own: turnOptions };
      },
    });

  async function betweenTurns(method: "warm" | "compact") {
    refuseIfClosed();
    const signals = layers.map(({ signal }) => signal);
    signals.forEach(throwIfAborted);
    await followTask(session.call(method), signals).result;
  }

  async function close() {
    closing.abort(new Error("The session was closed."));
    await session.call("close").result;
  }

  return {
    get id() {
      return id;
    },
    run,
    async warm() {
      requireCapability(adapter, "liveSession", "session.warm()");
      await betweenTurns("warm");
    },
    async compact() {
      requireCapability(adapter, "compact", "compact()");
      await betweenTurns("compact");
    },
    close,
    [asyncDispose]: close,
  };
}
