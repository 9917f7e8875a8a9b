import type { AdapterEvent } from "@anyagent/core/adapter";
import type { AssistantLine, StreamLine } from "./messages.js";
import { answerTool } from "./tools.js";

/**
 * Follows the main agent's messages. Each block of a streamed message is repeated after its deltas.
 * A local command's reply, and a retry that does not stream, come as whole blocks alone.
 */
export class Messages {
  /** Without one, the result line is all there is to go by. */
  sawMessage = false;
  #streamedId?: string;
  #hasStreamedText = false;
  #isInAnswerCall = false;
  #whole?: AssistantLine["message"];

  // Nearly every line is one of these, and an array is cheaper than a generator.
  streamed({ event }: StreamLine): AdapterEvent[] | undefined {
    switch (event.type) {
      case "message_start":
        this.sawMessage = true;
        this.#streamedId = event.message?.id;
        this.#hasStreamedText = false;
        // A message that never reached its end was abandoned.
        return [...this.endWhole(), { type: "message-discard" }];
      case "message_delta":
        return [{ type: "message-end", stopReason: event.delta.stop_reason ?? undefined }];
      case "content_block_start":
        this.#isInAnswerCall = event.content_block?.name === answerTool;
        return;
      case "content_block_delta": {
        const { delta } = event;
        if (delta.type === "thinking_delta")
          return [{ type: "reasoning-delta", text: delta.thinking }];
        if (delta.type === "input_json_delta" && this.#isInAnswerCall)
          return [{ type: "json-delta", text: delta.partial_json }];
        if (delta.type !== "text_delta") return;
        this.#hasStreamedText = true;
        return [{ type: "text-delta", text: delta.text }];
      }
    }
  }

  isStreamed({ id }: AssistantLine["message"]): boolean {
    return id === this.#streamedId;
  }

  *block(message: AssistantLine["message"], text: string | undefined): Generator<AdapterEvent> {
    this.sawMessage = true;
    if (this.isStreamed(message)) {
      if (text !== undefined && !this.#hasStreamedText) yield { type: "text-delta", text };
      return;
    }
    if (message.id !== this.#whole?.id)
      yield* [...this.endWhole(), { type: "message-discard" as const }];
    this.#whole = message;
    if (text !== undefined) yield { type: "text-delta", text };
  }

  /** No line marks the end of a message that was not streamed, so the next one does. */
  endWhole(): AdapterEvent[] {
    const message = this.#whole;
    this.#whole = undefined;
    return message ? [{ type: "message-end", stopReason: message.stop_reason ?? undefined }] : [];
  }
}
