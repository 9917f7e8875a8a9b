import type { AgentEvent } from "../contract/events.js";
import { Secrets } from "./secrets.js";

type Run = AsyncIterable<AgentEvent>;

type Delta = "text-delta" | "reasoning-delta";

// By a global symbol, since a program can hold two copies of core.
const secretsKey = Symbol.for("anyagent.secrets.v1");

export function noteSecrets(run: Run, secrets: Secrets): void {
  void Object.defineProperty(run, secretsKey, { value: secrets });
}

/** The secrets of a run. For an object that only acts like one, they are the host's. */
export const secretsOf = (run: Run & { [secretsKey]?: Secrets }) =>
  run[secretsKey] ?? new Secrets(process.env);

/** Hides secrets in a stream of events, also one that is split between two deltas. */
class EventRedactor {
  readonly #held: Record<Delta, string> = { "text-delta": "", "reasoning-delta": "" };

  constructor(private readonly secrets: Secrets) {}

  take(event: AgentEvent): AgentEvent[] {
    if (event.type === "text-delta" || event.type === "reasoning-delta") {
      const text = this.#held[event.type] + event.text;
      const end = this.#safeLength(text);
      this.#held[event.type] = text.slice(end);
      return this.#delta(event.type, text.slice(0, end));
    }
    if (event.type === "text-discard") {
      const held = this.#held["text-delta"];
      this.#held["text-delta"] = held.slice(0, Math.max(0, held.length - event.text.length));
      const sent = event.text.slice(0, Math.max(0, event.text.length - held.length));
      return sent ? [{ ...event, text: this.secrets.hide(sent) }] : [];
    }
    const endsMessage = ["tool-call", "schema-retry", "done"].includes(event.type);
    return [...(endsMessage ? this.flush() : []), this.secrets.hideIn(event)];
  }

  flush(): AgentEvent[] {
    return (["reasoning-delta", "text-delta"] as const).flatMap((type) => {
      const text = this.#held[type];
      this.#held[type] = "";
      return this.#delta(type, text);
    });
  }

  /** The start of one secret may lie inside another, which must not be cut there. */
  #safeLength(text: string): number {
    const { hide } = this.secrets;
    const end = this.secrets.unfinishedAt(text);
    if (end === text.length) return end;
    return hide(text.slice(0, end)) + hide(text.slice(end)) === hide(text) ? end : 0;
  }

  #delta(type: Delta, text: string): AgentEvent[] {
    return text ? [{ type, text: this.secrets.hide(text) }] : [];
  }
}

/** A run's events with its secrets hidden, for when they leave your program. */
export function redactedEvents(run: Run): AsyncIterableIterator<AgentEvent> {
  // Taken at once, since a run that keeps no events drops those that come before its reader.
  const events = run[Symbol.asyncIterator]();
  const redactor = new EventRedactor(secretsOf(run));
  async function* redact() {
    try {
      for (let next = await events.next(); !next.done; next = await events.next()) {
        yield* redactor.take(next.value);
      }
    } catch (error) {
      yield* redactor.flush();
      throw error;
    }
  }
  const redacted = redact();
  return {
    next: () => redacted.next(),
    // A generator would first wait for the event that it is awaiting.
    return: async () => (await events.return?.()) ?? { done: true, value: undefined },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
