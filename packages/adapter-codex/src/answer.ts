import { type AdapterEvent, messagePhase } from "@anyagent/core/adapter";

/** Codex completes a message before it says how the reply ended, so the message's end is held. */
export class LastMessage {
  #held?: { phase?: string | null };

  hold(phase: string | null | undefined): void {
    this.#held = { phase };
  }

  *end(stopReason?: string): Generator<AdapterEvent> {
    if (this.#held)
      yield { type: "message-end", stopReason, phase: messagePhase(this.#held.phase) };
    this.#held = undefined;
  }

  /** Another reply follows, so this one had a call, even if Codex did not report it. */
  endBeforeNextReply(): Generator<AdapterEvent> {
    return this.end(this.#held?.phase ? undefined : "tool_calls");
  }
}
