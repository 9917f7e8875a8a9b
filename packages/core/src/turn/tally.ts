import type { AgentEvent, ToolCall, Usage } from "../contract/events.js";

/** What a run has gathered over its turns: one, or two after a schema miss. */
export class Tally {
  readonly denied = new Map<string, ToolCall>();
  sessionId?: string;
  model?: string;
  usage?: Usage;
  /** All text so far, narration included. */
  text = "";
  modelReplies = 0;

  constructor(readonly emit: (event: AgentEvent) => void) {}

  deny({ callId, name, nativeName, input }: ToolCall): void {
    if (!this.denied.has(callId)) this.denied.set(callId, { callId, name, nativeName, input });
  }
}
