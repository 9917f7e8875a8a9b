import type { AgentEvent, Run } from "@anyagent/core";
import type { StreamEvent } from "./job.js";

// Orchestrators store each event, so text comes in passages and not token by token.
const passageMs = 1000;

function translate(event: AgentEvent): StreamEvent | undefined {
  switch (event.type) {
    case "session":
      return { type: "system", sessionId: event.sessionId, model: event.model ?? null };
    case "tool-call":
      return { type: "tool_call", name: event.name, input: event.input };
    case "tool-result":
      return { type: "tool_result", output: event.output };
    case "done":
      return { type: "result", text: event.result.text };
    default:
      return undefined;
  }
}

/** Passes a run's events on in a job's terms, in order. `report` must not reject. */
export async function relay(run: Run, report: (event: StreamEvent) => unknown): Promise<void> {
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
    for await (const event of run) {
      if (event.type === "text-delta") {
        text += event.text;
        timer ??= setTimeout(flush, passageMs);
      }
      const translated = translate(event);
      if (!translated) continue;
      flush();
      send(translated);
    }
  } finally {
    flush();
    await reported;
  }
}
