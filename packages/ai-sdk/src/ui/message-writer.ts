import { type AgentEvent, type Entry, foldEvent, type PublicError } from "@anyagent/core";
import { Blocks } from "../blocks.js";
import { callMetadata, unfinishedCall } from "../metadata.js";
import { type AgentChunk, dataPart } from "./data-parts.js";

// The browser must not run these tools, and does not know their names.
const agentsOwn = { providerExecuted: true, dynamic: true };

/** What the model says after these is another message. */
const messageEnds = new Set<AgentEvent["type"]>([
  "steer",
  "schema-retry",
  "files-restored",
  "check-start",
]);

/** Writes a run as one message with one step. */
export class MessageWriter {
  readonly #blocks: Blocks;
  readonly #shown: AgentEvent[] = [];
  readonly #openCalls = new Set<string>();

  constructor(private readonly write: (chunk: AgentChunk) => void) {
    this.#blocks = new Blocks(write);
    write({ type: "start" });
    write({ type: "start-step" });
  }

  take(event: Entry["event"]): void {
    if (event.type === "error") {
      this.#fail(event.error);
      return;
    }
    if (event.type !== "tool-output") foldEvent(this.#shown, event);
    this.#show(event);
    if (event.type === "done") this.#finish();
  }

  #finish(): void {
    this.#endStep();
    this.write({ type: "finish", finishReason: "stop" });
  }

  #fail(error: PublicError): void {
    this.#endStep();
    if (error.code === "Aborted") {
      this.write({ type: "abort" });
      return;
    }
    // First, since `useChat` stops reading at the error.
    this.write(dataPart({ type: "error", ...error }));
    this.write({ type: "error", errorText: error.message });
    this.write({ type: "finish", finishReason: "error" });
  }

  #show(event: AgentEvent): void {
    switch (event.type) {
      case "text-delta":
      case "reasoning-delta":
        this.#blocks.add(event.type === "text-delta" ? "text" : "reasoning", event.text);
        break;
      case "text-discard":
        // A step is the least that the AI SDK can take back, so the rest of it is sent again.
        this.#blocks.end();
        this.write({ type: "reset-step" });
        for (const earlier of this.#shown) this.#show(earlier);
        break;
      case "tool-call":
        this.#blocks.end();
        this.#openCalls.add(event.callId);
        this.write({
          type: "tool-input-available",
          toolCallId: event.callId,
          toolName: event.name,
          input: event.input,
          providerMetadata: callMetadata(event),
          ...agentsOwn,
        });
        break;
      case "tool-result":
        this.#report(event.callId, event.output, event.isError);
        break;
      default:
        if (messageEnds.has(event.type)) this.#blocks.end();
        this.write(dataPart(event));
    }
  }

  #report(toolCallId: string, output: string, isError: boolean): void {
    // The AI SDK throws on the result of a call that it has not seen.
    if (!this.#openCalls.delete(toolCallId)) return;
    this.write(
      isError
        ? { type: "tool-output-error", toolCallId, errorText: output, ...agentsOwn }
        : { type: "tool-output-available", toolCallId, output, ...agentsOwn },
    );
  }

  #endStep(): void {
    this.#blocks.end();
    for (const callId of this.#openCalls) this.#report(callId, unfinishedCall, true);
    this.write({ type: "finish-step" });
  }
}
