import type { AgentEvent } from "./contract/events.js";
import { AnyAgentError } from "./errors.js";
import { type Deferred, deferred } from "./timing.js";

/** A text delta is held as its text alone: there are thousands, and each object costs the collector. */
type Held = AgentEvent | string;

const asEvent = (held: Held): AgentEvent =>
  typeof held === "string" ? { type: "text-delta", text: held } : held;

/** A run's events, for one reader who may come late. */
export class EventLog {
  #events: Held[] = [];
  #cursor = 0;
  #reader: "none" | "reading" | "gone" = "none";
  #change?: Deferred<void>;
  #ending?: { error?: AnyAgentError };

  /** Without `keep`, an event is held only while a reader has yet to take it. */
  constructor(private readonly keep: boolean) {}

  get history(): AgentEvent[] {
    return this.keep ? this.#events.map(asEvent) : [];
  }

  push(event: AgentEvent): void {
    if (this.keep || this.#reader === "reading") {
      this.#events.push(event.type === "text-delta" ? event.text : event);
    }
    this.#wake();
  }

  end(error?: AnyAgentError): void {
    this.#ending = { error };
    this.#wake();
  }

  /** Written by hand, since an async generator costs several promises for each event. */
  iterator(): AsyncIterator<AgentEvent> {
    if (this.#reader !== "none") {
      throw new AnyAgentError("InvalidOptions", "A run can be iterated only once.");
    }
    this.#reader = "reading";
    return {
      next: () => this.#next(),
      return: async () => {
        this.#reader = "gone";
        if (!this.keep) this.#events = [];
        this.#wake();
        return { done: true, value: undefined };
      },
    };
  }

  #next(): Promise<IteratorResult<AgentEvent>> {
    if (this.#reader === "gone") return Promise.resolve({ done: true, value: undefined });
    const held = this.#events[this.#cursor];
    if (held !== undefined) {
      this.#cursor++;
      // Dropping what was read only once it is the larger half keeps the cost linear.
      if (!this.keep && this.#cursor * 2 >= this.#events.length) {
        this.#events = this.#events.slice(this.#cursor);
        this.#cursor = 0;
      }
      return Promise.resolve({ done: false, value: asEvent(held) });
    }
    if (this.#ending) {
      this.#reader = "gone";
      return this.#ending.error ? Promise.reject(this.#ending.error) : this.#next();
    }
    this.#change ??= deferred();
    return this.#change.promise.then(() => this.#next());
  }

  #wake(): void {
    this.#change?.resolve();
    this.#change = undefined;
  }
}
