import type { AnyAgentError, Usage } from "@anyagent/core";
import type { Agent } from "./agent.js";
import type { ModelReply } from "./backend.js";
import type { Message, RunnerToolCall, RunnerToolResult } from "./messages.js";

/** The outcome of a turn. Having one means success. */
export interface RunnerResult<Output = unknown> {
  /** The final answer, without the narration before tool calls. */
  content: string;
  /** The answer, validated against the Agent's `output`; `undefined` without one. */
  output: Output;
  /** The whole conversation, this turn included. */
  messages: Message[];
  /** This turn's calls to the Agent's tools. */
  toolResults: RunnerToolResult[];
  /** This turn's total. A figure that the provider does not give is absent. */
  usage: Usage;
  /** The id on this turn's events. */
  runId: string;
}

export type EventBody<Output = unknown> =
  | { type: "agent-start"; message: string }
  | { type: "agent-end"; result: RunnerResult<Output> }
  | { type: "agent-error"; error: AnyAgentError }
  | { type: "model-start"; messages: readonly Message[] }
  | { type: "model-end"; reply: ModelReply }
  | { type: "model-error"; error: AnyAgentError }
  | ({ type: "tool-start" } & RunnerToolCall)
  | ({ type: "tool-end" } & RunnerToolResult)
  | ({ type: "tool-error" } & RunnerToolResult)
  | { type: "text-delta"; text: string }
  /** Withdraws `text`, which is the end of what was streamed. */
  | { type: "text-discard"; text: string }
  | { type: "reasoning-delta"; text: string }
  | { type: "warning"; message: string };

/** What a turn reports. Each start is followed by one end or error. */
export type RunnerEvent<Output = unknown> = EventBody<Output> & { runId: string; agent: Agent };

export const eventTypes: string[] = [
  ...["agent", "model", "tool"].flatMap((of) => [`${of}-start`, `${of}-end`, `${of}-error`]),
  ...["text-delta", "text-discard", "reasoning-delta", "warning"],
];
