import type {
  ContentChunk,
  PromptResponse,
  SessionUpdate,
} from "@agentclientprotocol/sdk/unstable";
import type { AdapterEvent, Failure } from "@anyagent/core";
import type { AcpDialect } from "./dialect.js";
import { ToolCalls } from "./tool-calls.js";

const earlyStops = new Map<string, Failure>([
  ["max_tokens", { reason: "limit", message: "the answer was cut off at the token limit." }],
  ["max_turn_requests", { reason: "limit", message: "reached its limit of model requests." }],
  ["refusal", { message: "the model refused to go on." }],
  ["cancelled", { message: "the turn was cancelled." }],
]);

/** Turns the updates and the reply of one prompt into events. */
export class Turn {
  readonly calls: ToolCalls;
  #suspect?: { text: string; failure: Failure };
  #message?: { id: ContentChunk["messageId"] };

  constructor(private readonly dialect: AcpDialect) {
    this.calls = new ToolCalls(dialect);
  }

  *update(update: SessionUpdate): Generator<AdapterEvent> {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.content.type === "text") yield* this.#text(update.content.text, update);
        return;
      case "agent_thought_chunk":
        if (update.content.type !== "text") return;
        this.#message = undefined;
        return yield { type: "reasoning-delta", text: update.content.text };
      case "tool_call":
      case "tool_call_update":
        yield* this.#release();
        this.#message = undefined;
        return yield* this.calls.update(update, update.sessionUpdate === "tool_call");
    }
  }

  *end(reply: PromptResponse): Generator<AdapterEvent> {
    yield* this.calls.flush();
    if (typeof reply.stopReason !== "string") throw new TypeError("the reply has no stopReason");
    if (this.#suspect) return yield { type: "failed", raw: reply, ...this.#suspect.failure };
    if (reply.stopReason === "end_turn") return yield { type: "done", raw: reply };
    const failure = earlyStops.get(reply.stopReason) ?? { message: `stopped: ${reply.stopReason}` };
    yield { type: "failed", ...failure, raw: reply };
  }

  *#text(text: string, chunk: ContentChunk): Generator<AdapterEvent> {
    const startsMessage = !this.#message || this.#message.id !== chunk.messageId;
    this.#message = { id: chunk.messageId };
    yield* this.#release();
    const failure = startsMessage ? this.dialect.errorInText?.(text, chunk) : undefined;
    if (failure) this.#suspect = { text, failure };
    else yield { type: "text-delta", text };
  }

  *#release(): Generator<AdapterEvent> {
    if (this.#suspect) yield { type: "text-delta", text: this.#suspect.text };
    this.#suspect = undefined;
  }
}
