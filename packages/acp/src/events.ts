import type {
  ContentChunk,
  PromptResponse,
  SessionUpdate,
} from "@agentclientprotocol/sdk/unstable";
import type { AdapterEvent, Failure } from "@anyagent/core/adapter";
import type { AcpDialect } from "./dialect.js";
import { ToolCalls } from "./tools.js";

/** Turns the updates and the reply of one prompt into events. */
export class TurnParser {
  readonly calls: ToolCalls;
  #suspect?: { text: string; failure: Failure };
  #messageId?: string;
  #isSpeaking = false;

  constructor(private readonly dialect: AcpDialect) {
    this.calls = new ToolCalls(dialect);
  }

  *update(update: SessionUpdate): Generator<AdapterEvent> {
    const translated = this.dialect.translate?.(update);
    if (translated) return yield* translated;
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        if (update.content.type === "text") yield* this.#text(update.content.text, update);
        return;
      case "agent_thought_chunk":
        if (update.content.type !== "text") return;
        this.#isSpeaking = false;
        return yield { type: "reasoning-delta", text: update.content.text };
      case "tool_call":
      case "tool_call_update":
        yield* this.#release();
        this.#isSpeaking = false;
        return yield* this.calls.update(update, update.sessionUpdate === "tool_call");
      case "notice":
        if (update.severity === "info") return;
        return yield {
          type: "warning",
          message: [update.title, update.description].filter(Boolean).join(": "),
        };
    }
  }

  *end(reply: PromptResponse): Generator<AdapterEvent> {
    yield* this.calls.flush();
    if (typeof reply.stopReason !== "string") throw new TypeError("the reply has no stopReason");
    if (this.#suspect) return yield { type: "failed", raw: reply, ...this.#suspect.failure };
    const stopReason = this.dialect.stopReason?.(reply) ?? reply.stopReason;
    yield { type: "done", stopReason, raw: reply };
  }

  *#text(text: string, chunk: ContentChunk): Generator<AdapterEvent> {
    const id = chunk.messageId ?? undefined;
    const isAnother = id !== this.#messageId;
    const startsMessage = isAnother || !this.#isSpeaking;
    yield* this.#release();
    // Reported after the text, a call would make narration of it.
    if (startsMessage) yield* this.calls.flush();
    if (isAnother && id && this.#messageId) yield { type: "message-end" };
    this.#messageId = id;
    this.#isSpeaking = true;
    const failure = startsMessage ? this.dialect.errorInText?.(text, chunk) : undefined;
    if (failure) this.#suspect = { text, failure };
    else yield { type: "text-delta", text };
  }

  *#release(): Generator<AdapterEvent> {
    if (this.#suspect) yield { type: "text-delta", text: this.#suspect.text };
    this.#suspect = undefined;
  }
}
