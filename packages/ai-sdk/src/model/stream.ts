import type { LanguageModelV4StreamPart } from "@ai-sdk/provider";
import type { AgentEvent } from "@anyagent/core";
import { PartWriter } from "./parts.js";
import type { Step } from "./plan.js";
import { runStep } from "./run-step.js";

/** One step as it happens. Cancelling the stream stops the agent. */
export function stream(step: Step): ReadableStream<LanguageModelV4StreamPart> {
  const cancelling = new AbortController();
  let playing: Promise<void>;

  async function play(output: ReadableStreamDefaultController<LanguageModelV4StreamPart>) {
    const write = (part: LanguageModelV4StreamPart) => {
      if (!cancelling.signal.aborted) output.enqueue(part);
    };
    const parts = new PartWriter(step, write);
    const onEvent = (event: AgentEvent) => {
      if (step.call.includeRawChunks) write({ type: "raw", rawValue: event });
      parts.take(event);
    };
    write({ type: "stream-start", warnings: step.warnings });
    try {
      write(parts.finish(await runStep(step, onEvent, cancelling.signal)));
    } catch (error) {
      if (step.call.abortSignal?.aborted) return output.error(error);
      write({ type: "error", error });
      write(parts.failure(error));
    }
    if (!cancelling.signal.aborted) output.close();
  }

  return new ReadableStream({
    start(output) {
      playing = play(output);
    },
    cancel(reason) {
      cancelling.abort(reason);
      return playing;
    },
  });
}
