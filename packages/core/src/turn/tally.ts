import type { AgentEvent, ToolCall, Usage } from "../contract/events.js";

/** What a run has gathered over its turns: one, or two after a schema miss. */
export class Tally {
  readonly denied = new Map<string, ToolCall>();
  sessionId?: string;
  model?: string;
  usage?: Usage;
  modelReplies = 0;
  textLength = 0;
  #joined = "";
  #pieces: string[] = [];

  constructor(readonly emit: (event: AgentEvent) => void) {}

  /** All text so far, narration included. */
  get text(): string {
    return this.#joined + this.#pieces.join("");
  }

  /** Joins in batches: `+=` would keep a node for each piece, for the collector to walk. */
  addText(piece: string): void {
    this.textLength += piece.length;
    if (this.#pieces.push(piece) < 1000) return;
    this.#joined = this.text;
    this.#pieces = [];
  }

  deny({ callId, name, nativeName, input }: ToolCall): void {
    if (!this.denied.has(callId)) this.denied.set(callId, { callId, name, nativeName, input });
  }
}
