import { AnyAgentError } from "@anyagent/core";
import { InvalidArgumentError } from "commander";

export interface Duration {
  ms: number;
  /** For messages, such as `10m`. */
  text: string;
}

const unitMs: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

// setTimeout fires at once when given more than about 596 hours.
const mostHours = 500;

export function duration(given: string): Duration {
  const [, amount, unit = "s"] = /^(\d*\.?\d+)(ms|s|m|h)?$/.exec(given) ?? [];
  const ms = Number(amount) * (unitMs[unit] ?? 0);
  if (ms > 0 && ms <= mostHours * 3_600_000) return { ms, text: `${amount}${unit}` };
  throw new InvalidArgumentError(
    `It must be a time such as 90s, 10m or 2h, above 0 and at most ${mostHours}h.`,
  );
}

/** Aborts `work` when the time is up. That is a limit, which a script must be able to tell from Ctrl+C. */
export async function within<T>(
  timeout: Duration | undefined,
  stop: AbortController,
  work: () => Promise<T>,
): Promise<T> {
  if (!timeout) return work();
  const timer = setTimeout(() => stop.abort(timeout), timeout.ms);
  try {
    return await work();
  } catch (error) {
    const isOurs = stop.signal.reason === timeout;
    if (!isOurs || !(error instanceof AnyAgentError) || error.code !== "Aborted") throw error;
    const { sessionId, partial } = error;
    const message = `The agent did not finish within --timeout ${timeout.text}, and was stopped.`;
    throw new AnyAgentError("Invocation", message, { reason: "limit", sessionId, partial });
  } finally {
    clearTimeout(timer);
  }
}
