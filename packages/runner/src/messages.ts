import type { ToolOutcome } from "@anyagent/tools";

/** A model's request for one of an Agent's tools. */
export interface RunnerToolCall {
  callId: string;
  name: string;
  input: unknown;
}

/** A tool call, and what the model was told about it. */
export interface RunnerToolResult extends RunnerToolCall, ToolOutcome {}

/** One entry of a conversation. It is plain JSON, and the same for every provider. */
export type Message =
  | { role: "user"; content: string }
  | {
      role: "assistant";
      content: string;
      toolCalls?: RunnerToolCall[];
      /** What the API wants back during a tool loop, such as signed reasoning. Never saved. */
      native?: unknown;
    }
  | { role: "tool"; content: string; callId: string; name: string; isError: boolean };

export function toolMessage({ output, callId, name, isError }: RunnerToolResult): Message {
  return { role: "tool", content: output, callId, name, isError };
}

/** A message as any provider can read it later. */
export function portable(message: Message): Message {
  if (message.role !== "assistant") return message;
  const { native: _onlyForThisTurn, ...rest } = message;
  return rest;
}

/** What was said, without the tool calls and their results. */
export function withoutTools(messages: readonly Message[]): Message[] {
  return messages.filter(({ role }) => role !== "tool").filter((each) => !("toolCalls" in each));
}
