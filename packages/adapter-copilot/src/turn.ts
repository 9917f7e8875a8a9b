import {
  type AdapterEvent,
  addUsage,
  type Failure,
  type FailureReason,
  reasonForStatus,
  type ToolCall,
  type Usage,
} from "@anyagent/core";
import { type Completion, toolCall, toolResult } from "./tools.js";

export interface Question {
  requestId: string;
  resolvedByHook?: boolean;
  permissionRequest: { kind: string; toolCallId?: string; toolName?: string; toolArgs?: unknown };
}

/** A subagent's events have an `agentId`. */
export type SessionEvent = { agentId?: string } & (
  | { type: "assistant.message_delta"; data: { deltaContent: string } }
  | { type: "assistant.reasoning_delta"; data: { deltaContent: string } }
  | { type: "assistant.message"; data: { content: string } }
  | { type: "assistant.usage"; data: Usage & { model?: string } }
  | { type: "assistant.turn_retry"; data: { reason?: string } }
  | { type: "model.call_failure"; data: { statusCode?: number; errorMessage?: string } }
  | {
      type: "tool.execution_start";
      data: { toolCallId: string; toolName: string; arguments?: unknown };
    }
  | { type: "tool.execution_complete"; data: Completion }
  | { type: "permission.requested"; data: Question }
  | { type: "session.error"; data: { errorType: string; message: string; statusCode?: number } }
  | { type: "session.idle"; data: { aborted?: boolean } }
);

const reasons = new Map<string, FailureReason>([
  ["authentication", "auth"],
  ["authorization", "auth"],
  ["rate_limit", "rate-limit"],
  ["quota", "rate-limit"],
]);

/** Turns the session's events during one prompt into AnyAgent's. */
export class Turn {
  /** The calls that have not ended, by id. */
  readonly calls = new Map<string, ToolCall>();
  /** Those of them that were allowed. Copilot may ask more than once about one call. */
  readonly allowed = new Set<string>();
  #usage: Usage = {};
  #model?: string;
  #answer?: string;
  #lastFailure?: Failure;

  constructor(private readonly sessionId: string) {}

  *read(event: SessionEvent): Generator<AdapterEvent> {
    switch (event.type) {
      case "tool.execution_start": {
        const call = toolCall(event.data.toolCallId, event.data.toolName, event.data.arguments);
        this.calls.set(call.callId, call);
        return yield { type: "tool-call", ...call };
      }
      case "tool.execution_complete": {
        const callId = event.data.toolCallId;
        this.calls.delete(callId);
        this.allowed.delete(callId);
        return yield { type: "tool-result", callId, ...toolResult(event.data) };
      }
      case "assistant.usage": {
        const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, reasoningTokens } =
          event.data;
        const cache = { cacheReadTokens, cacheWriteTokens };
        this.#usage = addUsage(this.#usage, { inputTokens, outputTokens, reasoningTokens }, cache);
        yield { type: "usage", usage: this.#usage };
      }
    }
    if (event.agentId === undefined) yield* this.#mainAgent(event);
  }

  *#mainAgent(event: SessionEvent): Generator<AdapterEvent> {
    switch (event.type) {
      case "assistant.message_delta":
        return yield { type: "text-delta", text: event.data.deltaContent };
      case "assistant.reasoning_delta":
        return yield { type: "reasoning-delta", text: event.data.deltaContent };
      case "assistant.message":
        this.#answer = event.data.content;
        return;
      case "assistant.usage":
        if (event.data.model === this.#model) return;
        this.#model = event.data.model;
        return yield { type: "session", sessionId: this.sessionId, model: this.#model };
      case "model.call_failure": {
        const { statusCode, errorMessage = `status ${statusCode ?? "unknown"}` } = event.data;
        const message = `The model request failed, and will be retried: ${errorMessage}`;
        this.#lastFailure = { message, reason: reasonForStatus(statusCode) };
        return;
      }
      case "assistant.turn_retry":
        return yield {
          type: "retry",
          message: "Retrying the model request.",
          ...this.#lastFailure,
        };
      case "session.error": {
        const { errorType, message, statusCode } = event.data;
        if (message.includes("No GitHub OAuth token")) {
          return yield { type: "failed", message: "not signed in.", reason: "auth", raw: event };
        }
        const reason = reasons.get(errorType) ?? reasonForStatus(statusCode);
        return yield { type: "failed", message, reason, raw: event };
      }
      case "session.idle":
        if (event.data.aborted) return yield { type: "failed", message: "the turn was cancelled." };
        return yield { type: "done", text: this.#answer, raw: event };
    }
  }
}
