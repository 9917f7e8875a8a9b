import { deferred } from "../../async/timing.js";
import { AnyAgentError, type ErrorJson } from "../../protocol/error.js";
import type { AgentEvent, RunResult } from "../../protocol/events.js";
import type { Entry, ReadOptions, RunRequest, RunTask } from "../../protocol/service.js";
import { together } from "../../protocol/usage.js";
import { asAnyAgentError } from "../../protocol/wrap.js";
import { foldText } from "../../transcript/fold.js";
import { isCutOff, isLasting, withEvents } from "../../transcript/result.js";
import { type Attempt, type firstAvailable, partialWith } from "./attempts.js";

type Work = (
  signal: AbortSignal,
  onAttempt: (attempt: Attempt) => void,
) => ReturnType<typeof firstAvailable>;

/** An attempt's event, with what the agents before it have used. */
function withEarlier(event: Entry["event"], { earlier }: Attempt): Entry["event"] {
  if (!earlier) return event;
  if (event.type === "usage") return { ...event, usage: together(earlier, event.usage) ?? {} };
  if (event.type === "error")
    return { ...event, error: { ...event.error, ...partialWith(earlier, event.error) } };
  if (event.type !== "done") return event;
  return { ...event, result: { ...event.result, usage: together(earlier, event.result.usage) } };
}

function movingOn({ message, option }: ErrorJson, to: Attempt): string {
  const { name } = to.agent.adapter.meta;
  return option === "prices"
    ? `"prices" has none for the model of ${name}, so its own estimate of the cost is used.`
    : `${message.split("\n")[0]} Trying ${name} instead.`;
}

/**
 * A run that is the runs of several agents, one after another. It keeps no log: each reader gets
 * theirs, joined. So they hide their own secrets, and a slow reader slows them.
 */
export class ChainRun implements RunTask {
  readonly result: Promise<RunResult>;
  readonly #controller = new AbortController();
  readonly #attempts: Attempt[] = [];
  readonly #first = deferred<Attempt | AnyAgentError>();
  /** What must happen to each new attempt, at once: readers join it, and messages go to it. */
  readonly #followers = new Set<(attempt: Attempt) => void>();

  constructor({ refusal, options }: RunRequest, work: Work) {
    this.result = (async () => {
      if (refusal) throw AnyAgentError.fromJSON(refusal);
      const { attempt, result } = await work(this.#controller.signal, (next) => this.#begin(next));
      if (this.#attempts.length === 1) return result;
      const events = options.keepEvents === false ? [] : await this.#events();
      return withEvents(
        { ...result, usage: together(attempt.earlier, result.usage) },
        () => events,
      );
    })();
    this.result.catch((error: unknown) => this.#first.resolve(asAnyAgentError(error)));
  }

  abort(reason?: unknown): void {
    this.#controller.abort(reason);
  }

  async respond(requestId: string, answer: unknown): Promise<boolean> {
    return this.#attempts.at(-1)?.run.respond(requestId, answer as string) ?? false;
  }

  /** A message that one agent misses may yet join the next one's turn. */
  steer(text: string): Promise<boolean> {
    return new Promise((settle) => {
      const pass = ({ run }: Attempt) =>
        void run.steer(text).then((hasJoined) => hasJoined && settle(true));
      const current = this.#attempts.at(-1);
      if (current) pass(current);
      this.#followers.add(pass);
      const miss = () => settle(false);
      this.result.then(miss, miss);
    });
  }

  read({ after = 0, redact }: ReadOptions): AsyncIterator<Entry[]> {
    const sources = new Map<Attempt, AsyncIterableIterator<Entry>>();
    const join = (attempt: Attempt) => void sources.set(attempt, attempt.run.entries({ redact }));
    this.#attempts.forEach(join);
    this.#followers.add(join);
    const entries = this.#joined(sources, after);
    const finished = { done: true, value: undefined } as const;
    // A generator cannot be left while it waits.
    let stopWaiting = () => {};
    return {
      next: () =>
        new Promise((resolve, reject) => {
          stopWaiting = () => resolve(finished);
          entries.next().then(resolve, reject);
        }),
      return: async () => {
        this.#followers.delete(join);
        for (const source of sources.values()) void source.return?.();
        stopWaiting();
        return finished;
      },
    };
  }

  #begin(attempt: Attempt): void {
    this.#attempts.push(attempt);
    this.#first.resolve(attempt);
    for (const follow of this.#followers) follow(attempt);
  }

  async *#joined(
    sources: Map<Attempt, AsyncIterable<Entry>>,
    after: number,
  ): AsyncGenerator<Entry[]> {
    const first = await this.#first.promise;
    if (first instanceof AnyAgentError) {
      if (after < 1) yield [{ seq: 1, event: { type: "error", error: first.toJSON() } }];
      return;
    }
    let offset = 0;
    for (let attempt: Attempt | undefined = first; attempt; ) {
      const current: Attempt = attempt;
      attempt = undefined;
      let streamed = "";
      for await (const { seq, event } of sources.get(current) ?? []) {
        streamed = foldText(streamed, event);
        let events = [withEarlier(event, current)];
        if (event.type === "error" && !isCutOff(event.error)) attempt = await current.next.promise;
        if (event.type === "error" && attempt) {
          events = [{ type: "warning", message: movingOn(event.error, attempt) }];
          if (streamed) events.unshift({ type: "text-discard", text: streamed });
        }
        const entries = events.map((each, index) => ({ seq: offset + seq + index, event: each }));
        if (attempt) offset += seq + events.length - 1;
        const unseen = entries.filter((entry) => entry.seq > after);
        if (unseen.length > 0) yield unseen;
      }
    }
  }

  async #events(): Promise<AgentEvent[]> {
    const events: AgentEvent[] = [];
    for await (const batch of { [Symbol.asyncIterator]: () => this.read({}) }) {
      for (const { event } of batch) if (isLasting(event)) events.push(event);
    }
    return events;
  }
}
