import type { AdapterEvent } from "@anyagent/core/adapter";
import { toolCall } from "./tools.js";

export type Call = { id: string; tool: string; args: unknown };

/** What `duet` tells us without being asked. */
export type Message =
  | { method: "said"; params: { text: string } }
  | { method: "called"; params: Call }
  | { method: "returned"; params: { id: string; text: string; ok: boolean } };

export function* eventsOf({ method, params }: Message): Generator<AdapterEvent> {
  if (method === "said") yield { type: "text-delta", text: params.text };
  if (method === "called")
    yield { type: "tool-call", ...toolCall(params.id, params.tool, params.args) };
  if (method === "returned") {
    yield { type: "tool-result", callId: params.id, output: params.text, isError: !params.ok };
  }
}
