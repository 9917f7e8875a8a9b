import type { AdapterEvent, ModelUsage } from "../../protocol/events.js";
import { addUsage } from "../../protocol/usage.js";

/** The `usage` event of a turn that has made these requests so far. */
export function usageEvent(requests: Iterable<ModelUsage>): AdapterEvent {
  const models = new Map<string | undefined, ModelUsage>();
  for (const request of requests) {
    const { model } = request;
    models.set(model, { ...addUsage(models.get(model), request), model });
  }
  const byModel = [...models.values()];
  return { type: "usage", usage: addUsage(...byModel), byModel };
}
