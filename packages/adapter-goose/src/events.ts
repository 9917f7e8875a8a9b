import {
  type AdapterEvent,
  contentText,
  outputGap,
  stringOf,
  valueAt,
} from "@anyagent/core/adapter";
import { sharedCall } from "./tools.js";

/** What goose adds to the protocol's updates. */
export interface Update {
  sessionUpdate?: string;
  toolCallId?: string;
  status?: string;
  content?: unknown;
  _meta?: {
    goose?: { steer?: boolean; activeRunId?: string | null };
    toolNotification?: {
      params?: { chunks?: { output: string }[]; truncated?: boolean; data?: unknown };
    };
  };
}

/** Reads live output, subagents' calls and the user's messages out of those additions. */
export class Extras {
  #count = 0;
  /** The latest call of each subagent, by the call that started it. */
  readonly #latestCalls = new Map<string, string>();

  *read({
    sessionUpdate,
    toolCallId = "",
    status,
    content,
    _meta,
  }: Update): Generator<AdapterEvent> {
    if (sessionUpdate === "user_message_chunk" && _meta?.goose?.steer)
      yield { type: "steer", text: contentText([content]) };
    const { chunks = [], truncated, data } = _meta?.toolNotification?.params ?? {};
    for (const { output: text } of chunks) yield { type: "tool-output", callId: toolCallId, text };
    if (truncated) yield { type: "tool-output", callId: toolCallId, text: outputGap };

    const name = stringOf(valueAt(data, "tool_call", "name"));
    const earlier = this.#latestCalls.get(toolCallId);
    if (earlier && (name || status === "completed" || status === "failed")) {
      this.#latestCalls.delete(toolCallId);
      yield { type: "tool-result", callId: earlier, output: "", isError: false, changes: [] };
    }
    if (!name) return;
    const callId = `${toolCallId}-${++this.#count}`;
    this.#latestCalls.set(toolCallId, callId);
    yield {
      type: "tool-call",
      ...sharedCall(callId, name, valueAt(data, "tool_call", "arguments")),
      parentCallId: toolCallId,
    };
  }
}
