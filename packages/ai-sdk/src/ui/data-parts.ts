import type { AgentEvent, PublicError } from "@anyagent/core";
import type { InferUIMessageChunk, UIMessage } from "ai";

/** The events that the AI SDK has no part of its own for. */
export type DataEvent =
  | Exclude<
      AgentEvent,
      { type: "text-delta" | "text-discard" | "reasoning-delta" | "tool-call" | "tool-result" }
    >
  | ({ type: "error" } & PublicError);

/** For each event, its fields. A `plan` event becomes the part `data-plan`. */
export type AgentDataParts = { [Event in DataEvent as Event["type"]]: Omit<Event, "type"> };

/** A message that a run has written. Give it to `useChat` to have its data parts typed. */
export type AgentUIMessage = UIMessage<unknown, AgentDataParts>;

export type AgentChunk = InferUIMessageChunk<AgentUIMessage>;

/** Each of these replaces the one before it, which a part does by having the same id. */
const states = new Set<DataEvent["type"]>(["session", "usage", "plan", "context", "json-partial"]);

export function dataPart({ type, ...data }: DataEvent): AgentChunk {
  return {
    type: `data-${type}`,
    data,
    ...(states.has(type) && { id: type }),
    // The call's result has all of its output, so the message need not keep the pieces.
    ...(type === "tool-output" && { transient: true }),
  } as AgentChunk;
}
