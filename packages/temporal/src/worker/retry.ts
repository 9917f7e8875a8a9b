import type { AnyAgentError } from "@anyagent/core";
import { mostExcusedAttempts } from "../protocol.js";

const passingReasons = [
  undefined,
  "stalled",
  "not-installed",
  "outdated",
  "unavailable",
  "no-answer",
];

/**
 * When to try a failed job again, and whether this attempt is excused from the count.
 * `undefined` is never: the same job would fail in the same way.
 */
export function retryPlan(
  { code, reason, retryAt }: AnyAgentError,
  { counted, excused, allowed }: { counted: number; excused: number; allowed: number },
): { delayMs: number; isExcused: boolean } | undefined {
  if (code !== "Invocation") return undefined;
  if (reason === "rate-limit" && excused < mostExcusedAttempts) {
    const guess = Math.min(30_000 * 2 ** excused, 900_000);
    const delayMs = retryAt ? retryAt.getTime() - Date.now() : guess;
    // A time that has passed would use up the attempts at once.
    return {
      delayMs: delayMs > 0 ? Math.ceil(delayMs) : Math.min(guess, 1000 * 2 ** excused),
      isExcused: true,
    };
  }
  if (!passingReasons.includes(reason) || counted >= allowed) return undefined;
  return { delayMs: Math.min(2000 * 2 ** (counted - 1), 60_000), isExcused: false };
}
