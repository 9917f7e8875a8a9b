import type { AgentEvent, RunResult, ToolCall, Usage } from "../../protocol/events.js";

/** What a run has gathered over its turns: one, or two after a schema miss. */
export class Progress {
  readonly denied = new Map<string, ToolCall>();
  /** The name of each call that could change something, if it was let through, by its id. */
  readonly changingCalls = new Map<string, string>();
  sessionId?: string;
  /** One that the CLI named only after the turn was stopped. */
  lateSessionId?: string;
  /** Whether the CLI could resume that session, if it has said. */
  sessionIsSaved?: boolean;
  model?: string;
  usage?: Usage;
  modelReplies = 0;
  textLength = 0;
  /** The words in which we have denied each call that has no result yet. */
  readonly #denials = new Map<string, string>();
  readonly #lastStates = new Map<string, string>();
  #joined = "";
  #pieces: string[] = [];

  constructor(readonly emit: (event: AgentEvent) => void) {}

  /** All text that was streamed and not withdrawn, narration included. */
  get text(): string {
    return this.#joined + this.#pieces.join("");
  }

  /** Some of the end of `text`, without the cost of joining it all. */
  get lastPiece(): string {
    return this.#pieces.at(-1) ?? this.#joined;
  }

  stream(text: string): void {
    this.textLength += text.length;
    // Joins in batches: `+=` would keep a node for each piece, for the collector to walk.
    if (this.#pieces.push(text) >= 1000) {
      this.#joined = this.text;
      this.#pieces = [];
    }
    this.emit({ type: "text-delta", text });
  }

  discardFrom(offset: number): void {
    if (offset >= this.textLength) return;
    const { text } = this;
    this.#joined = text.slice(0, offset);
    this.#pieces = [];
    this.textLength = offset;
    this.emit({ type: "text-discard", text: text.slice(offset) });
  }

  /** Reports a state of the agent's, unless it is the same as before. */
  update(event: Extract<AgentEvent, { type: "plan" | "context" }>): void {
    const state = JSON.stringify(event);
    if (state !== this.#lastStates.get(event.type)) this.emit(event);
    this.#lastStates.set(event.type, state);
  }

  summary(
    { text, json }: { text: string; json?: unknown },
    agent: string,
    durationMs: number,
  ): Omit<RunResult, "events" | "raw"> {
    const { usage, sessionId, model } = this;
    return {
      text,
      json,
      usage,
      sessionId,
      model,
      agent,
      durationMs,
      denied: [...this.denied.values()],
    };
  }

  takeDenial(callId: string): string | undefined {
    const words = this.#denials.get(callId);
    this.#denials.delete(callId);
    return words;
  }

  deny({ callId, name, nativeName, input }: ToolCall, words?: string): void {
    if (words) this.#denials.set(callId, words);
    if (!this.denied.has(callId)) this.denied.set(callId, { callId, name, nativeName, input });
  }
}
