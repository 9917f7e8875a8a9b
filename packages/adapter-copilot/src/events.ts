import {
  type AdapterEvent,
  type Failure,
  type ModelUsage,
  messagePhase,
  type ToolCall,
  usageEvent,
} from "@anyagent/core/adapter";
import { readCodes, sessionFailure } from "./failures.js";
import type { SessionEvent } from "./messages.js";
import { toolCall, toolResult } from "./tools.js";

/** Turns the session's events during one prompt into AnyAgent's. */
export class TurnParser {
  /** The calls that have not ended, by id. */
  readonly calls = new Map<string, ToolCall>();
  /** Those of them that were allowed. Copilot may ask more than once about one call. */
  readonly allowed = new Set<string>();
  /** The texts from `steer` that Copilot has yet to take up. */
  readonly steered: string[] = [];
  isOver = false;
  #hasPrompt = false;
  #onPrompt = () => {};
  /** Settles once Copilot has taken up the prompt. */
  readonly prompted = new Promise<void>((resolve) => {
    this.#onPrompt = resolve;
  });
  readonly #requests: ModelUsage[] = [];
  /** The text of the message under way. */
  #streamed = "";
  #stopReason?: string;
  /** Copilot waits for background commands and subagents, but not for a detached command. */
  #hasDetached = false;
  #lastFailure?: Failure;

  constructor(private readonly sessionId: string) {}

  *read(event: SessionEvent): Generator<AdapterEvent> {
    switch (event.type) {
      case "tool.execution_start": {
        const call = toolCall(event.data.toolCallId, event.data.toolName, event.data.arguments);
        this.calls.set(call.callId, call);
        if (call.name === "bash" && call.input.detach === true) this.#hasDetached = true;
        const parentCallId = event.data.parentToolCallId;
        return yield {
          type: "tool-call",
          ...call,
          bySubagent: event.agentId !== undefined,
          parentCallId,
        };
      }
      case "tool.execution_partial_result": {
        const { toolCallId: callId, partialOutput: text } = event.data;
        return yield { type: "tool-output", callId, text, soFar: true };
      }
      case "tool.execution_complete": {
        const callId = event.data.toolCallId;
        const result = toolResult(event.data, this.calls.get(callId));
        this.calls.delete(callId);
        this.allowed.delete(callId);
        return yield { type: "tool-result", callId, ...result };
      }
      case "assistant.usage":
        // A summary's request is counted below, since `compact` gives no such event.
        if (event.data.interactionType !== "conversation-compaction") yield this.#count(event.data);
        break;
      case "session.compaction_complete":
        if (event.data.compactionTokensUsed) yield this.#count(event.data.compactionTokensUsed);
    }
    if (event.agentId === undefined) yield* this.#mainAgent(event);
  }

  #count(request: ModelUsage): AdapterEvent {
    const { model, inputTokens, outputTokens, reasoningTokens } = request;
    const { cacheReadTokens, cacheWriteTokens } = request;
    const cache = { cacheReadTokens, cacheWriteTokens };
    this.#requests.push({ model, inputTokens, outputTokens, ...cache, reasoningTokens });
    return usageEvent(this.#requests);
  }

  *#mainAgent(event: SessionEvent): Generator<AdapterEvent> {
    switch (event.type) {
      case "user.message": {
        const { content: text } = event.data;
        const place = this.#hasPrompt ? this.steered.indexOf(text) : -1;
        this.#hasPrompt = true;
        this.#onPrompt();
        if (place < 0) return;
        this.steered.splice(place, 1);
        this.#streamed = "";
        return yield { type: "steer", text };
      }
      case "session.usage_info":
        return yield {
          type: "context",
          usedTokens: event.data.currentTokens,
          maxTokens: event.data.tokenLimit,
        };
      case "session.compaction_complete":
        if (event.data.success) yield { type: "compaction" };
        return;
      case "assistant.turn_start":
        // A reply that Copilot goes on from gets no `assistant.message`.
        if (this.#streamed) yield* this.#endMessage();
        return yield { type: "model-request" };
      case "assistant.message_delta":
        this.#streamed += event.data.deltaContent;
        return yield { type: "text-delta", text: event.data.deltaContent };
      case "assistant.reasoning_delta":
        return yield { type: "reasoning-delta", text: event.data.deltaContent };
      case "assistant.message": {
        const { content, phase } = event.data;
        // The deltas of a reply's messages all come before the first of these.
        if (content && content !== this.#streamed) {
          yield { type: "message-discard" };
          yield { type: "text-delta", text: content };
        }
        return yield* this.#endMessage(phase, event.data);
      }
      case "assistant.usage": {
        const { interactionType = "conversation-agent", finishReason, model } = event.data;
        if (!/^conversation-(agent|user)$/.test(interactionType)) return;
        this.#stopReason = finishReason;
        this.#lastFailure = undefined;
        return yield { type: "session", sessionId: this.sessionId, model };
      }
      case "model.call_failure": {
        const { statusCode: status, errorMessage: message, errorCode } = event.data;
        this.#lastFailure = {
          message: message ?? "The model request failed.",
          status,
          ...readCodes(errorCode),
        };
        return;
      }
      case "assistant.turn_retry":
        this.#streamed = "";
        return yield {
          type: "retry",
          message: "Retrying the model request.",
          ...this.#lastFailure,
        };
      case "session.warning": {
        const { warningType, message } = event.data;
        if (warningType !== "policy_blocked") return yield { type: "warning", message };
        return yield { type: "failed", reason: "blocked", message, raw: event };
      }
      case "session.error":
        return yield {
          type: "failed",
          ...sessionFailure(event.data, this.#lastFailure),
          raw: event,
        };
      case "session.idle": {
        // A message that came too late for this work starts more, which is part of the same run.
        if (this.steered.length > 0 && !event.data.aborted) return;
        this.isOver = true;
        const stopReason = event.data.aborted ? "aborted" : (this.#stopReason ?? "stop");
        return yield { type: "done", stopReason, stillRunning: this.#hasDetached, raw: event };
      }
    }
  }

  *#endMessage(phase?: string, { chunkIndex = 0, chunkCount = 1 } = {}): Generator<AdapterEvent> {
    const isLast = chunkIndex + 1 >= chunkCount;
    const stopReason = isLast ? this.#stopReason : undefined;
    yield { type: "message-end", stopReason, phase: messagePhase(phase) };
    this.#streamed = "";
    if (isLast) this.#stopReason = undefined;
  }
}
