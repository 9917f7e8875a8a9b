import type { AgentEvent } from "@anyagent/core";

/** Adds an event to a list, except that a `text-discard` takes its text out of the list. */
export function record(events: AgentEvent[], event: AgentEvent): void {
  if (event.type !== "text-discard") return void events.push(event);
  let left = event.text.length;
  for (let index = events.length - 1; index >= 0 && left > 0; index--) {
    const earlier = events[index];
    if (earlier?.type !== "text-delta") continue;
    events[index] = { ...earlier, text: earlier.text.slice(0, -left) };
    left -= earlier.text.length;
  }
}
