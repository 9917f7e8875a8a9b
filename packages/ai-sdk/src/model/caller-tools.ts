// The AI SDK runs its caller's tools between two steps, but an agent expects a result within its run.
// So a call is held at the MCP server, and the run is stopped before the model is asked again.
import type { AgentEvent, ToolCall } from "@anyagent/core";

/** One word, since each CLI joins it to a tool's name in its own way. */
export const serverName = "aisdk";

const lettersOf = (name: string) => name.replace(/[^a-z\d]/gi, "");

export function isCallersTool({ nativeName }: ToolCall, tools: readonly { name: string }[]) {
  const called = lettersOf(nativeName);
  return called.includes(serverName) && tools.some(({ name }) => called.includes(lettersOf(name)));
}

/** A call can reach the server before the events that precede it have been read. */
const quietMs = 250;

const postponed = "This call has been passed on. Its result comes later, so stop and wait for it.";

/** Collects the calls that one reply makes to the caller's tools, and then ends the step. */
export class CallerTools {
  /** Only what reaches the server counts, so the user's rules and `onPermission` still apply. */
  readonly calls: { name: string; input: unknown }[] = [];
  readonly #ending = new AbortController();
  /** The announced calls that have no result yet. */
  readonly #open = new Set<string>();
  readonly #held: ((output: string) => void)[] = [];
  #hasPostponed = false;
  #quiet?: NodeJS.Timeout;

  /** Fires when the run must stop. */
  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  receive(name: string, input: unknown): Promise<string> {
    if (!this.ended.aborted) this.calls.push({ name, input });
    this.#awaitQuiet();
    return new Promise((answer) => this.#held.push(answer));
  }

  /** Tells whether the event belongs to this step, and not to a reply that saw a postponed call. */
  admits(event: AgentEvent): boolean {
    const isSpeech = event.type === "text-delta" || event.type === "reasoning-delta";
    if (isSpeech && this.#hasPostponed) this.#ending.abort();
    if (this.ended.aborted) return event.type === "session" || event.type === "warning";
    if (event.type === "tool-call") {
      this.#open.add(event.callId);
      // A subagent cannot end while one of its calls is held.
      if (event.parentCallId) this.#open.delete(event.parentCallId);
    }
    if (event.type === "tool-result") this.#open.delete(event.callId);
    if (this.#hasPostponed && this.#open.size === 0) this.#ending.abort();
    if (this.#held.length > 0 && event.type !== "tool-output") this.#awaitQuiet();
    return true;
  }

  close(): void {
    this.#ending.abort();
    clearTimeout(this.#quiet);
  }

  #awaitQuiet(): void {
    clearTimeout(this.#quiet);
    if (!this.ended.aborted) this.#quiet = setTimeout(() => this.#decide(), quietMs);
  }

  /** Most CLIs make a reply's calls in turn, so the others come only once these have an answer. */
  #decide(): void {
    if (this.#open.size <= this.#held.length) {
      this.#ending.abort();
    } else {
      this.#hasPostponed = true;
      for (const answer of this.#held.splice(0)) answer(postponed);
    }
  }
}
