import { type AgentEvent, foldText, type Run, redactedEvents } from "@anyagent/core";
import type { StreamEvent } from "./job.js";

// Orchestrators store each event, so text comes in passages and not token by token.
const passageMs = 1000;

const messageEnds = new Set<AgentEvent["type"]>([
  "tool-call",
  "schema-retry",
  "files-restored",
  "check-start",
  "done",
]);

function translate(event: AgentEvent): StreamEvent | undefined {
  switch (event.type) {
    case "session":
      return { type: "system", sessionId: event.sessionId, model: event.model ?? null };
    case "tool-call":
      return { type: "tool_call", name: event.name, input: event.input };
    case "tool-result":
      return { type: "tool_result", output: event.output };
    case "check":
      return event;
    case "files-restored":
      return { ...event, type: "files_restored" };
    case "done": {
      const { text, json } = event.result;
      return { type: "result", text: json === undefined ? text : JSON.stringify(json) };
    }
    default:
      return undefined;
  }
}

/**
 * Passes a run's events on in a job's terms, in order and without secrets. `report` must not reject.
 * A job cannot take text back, so a message is held until it is complete, unless `textIsFinal`.
 */
export async function relay(
  run: Run,
  report: (event: StreamEvent) => unknown,
  { textIsFinal }: { textIsFinal: boolean },
): Promise<void> {
  let reported: Promise<unknown> = Promise.resolve();
  let text = "";
  let timer: NodeJS.Timeout | undefined;
  const send = (event: StreamEvent) => {
    reported = reported.then(() => report(event));
  };
  const flush = () => {
    clearTimeout(timer);
    timer = undefined;
    if (text) send({ type: "assistant", text });
    text = "";
  };
  try {
    for await (const event of redactedEvents(run)) {
      text = foldText(text, event);
      if (text && textIsFinal) timer ??= setTimeout(flush, passageMs);
      if (messageEnds.has(event.type)) flush();
      const translated = translate(event);
      if (translated) send(translated);
      // A slow listener slows the agent, so that events do not pile up.
      await reported;
    }
  } finally {
    flush();
    await reported;
  }
}
