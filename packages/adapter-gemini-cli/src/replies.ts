import { providerFailure } from "@anyagent/acp";
import type { AdapterEvent } from "@anyagent/core";

/** The CLI tells of a retry in a thought, with the server's reply or its own word for the error. */
export function retryIn(thought: string): AdapterEvent | undefined {
  const notice = /^\[Retry (\d+)\/(\d+)\] (.*)\. Retrying in \d+s\.\.\.$/s.exec(thought);
  if (!notice) return undefined;
  const [, attempt, maxAttempts, words = ""] = notice;
  const { message, status = words === "QUOTA_EXCEEDED" ? 429 : undefined } = providerFailure(words);
  return {
    type: "retry",
    message,
    status,
    attempt: Number(attempt),
    maxAttempts: Number(maxAttempts),
  };
}

/**
 * Finds where one turn's replies begin and end. ACP marks only their ends, with a `usage_update`,
 * and says nothing of a call to a tool that is off.
 */
export class Replies {
  #state: "awaited" | "open" | "ended" = "awaited";
  #text = "";

  constructor(private readonly stopReasonOf: (text: string) => string | undefined) {}

  /** The CLI ended the turn without asking the model, as it does only for a hook or a command. */
  get isAwaited(): boolean {
    return this.#state === "awaited";
  }

  get stopReason(): string | undefined {
    return this.isAwaited ? undefined : this.stopReasonOf(this.#text);
  }

  *request(): Generator<AdapterEvent> {
    this.#state = "awaited";
    this.#text = "";
    yield { type: "model-request" };
  }

  /** Takes a piece of a reply, and gives the events that must precede it. */
  *hear(text = ""): Generator<AdapterEvent> {
    if (this.#state === "ended") {
      const { stopReason } = this;
      const phase = stopReason === "MAX_TOKENS" ? undefined : "commentary";
      if (this.#text) yield { type: "message-end", stopReason, phase };
      yield* this.request();
    }
    this.#state = "open";
    this.#text += text;
  }

  *end(): Generator<AdapterEvent> {
    yield* this.hear();
    this.#state = "ended";
  }

  /** The reply's text was narration for a call. */
  called(): void {
    this.#text = "";
  }

  *restart(): Generator<AdapterEvent> {
    this.#state = "open";
    this.#text = "";
    yield { type: "message-discard" };
  }
}
