import type { Usage } from "../contract/events.js";

/** The sum of each figure. One that no part has stays absent. */
export function addUsage(...parts: (Usage | undefined)[]): Usage {
  const total: Usage = {};
  for (const part of parts) {
    for (const [name, figure] of Object.entries(part ?? {}) as [keyof Usage, unknown][]) {
      if (typeof figure === "number") total[name] = (total[name] ?? 0) + figure;
    }
  }
  return total;
}
