import { InvalidArgumentError } from "commander";

const unitMs: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

// setTimeout fires at once when given more than about 596 hours.
const mostHours = 500;

/** A time such as `10m`, in milliseconds. */
export function duration(given: string): number {
  const [, amount, unit = "s"] = /^(\d*\.?\d+)(ms|s|m|h)?$/.exec(given) ?? [];
  const ms = Math.round(Number(amount) * (unitMs[unit] ?? 0));
  if (ms > 0 && ms <= mostHours * 3_600_000) return ms;
  throw new InvalidArgumentError(
    `It must be a time such as 90s, 10m or 2h, above 0 and at most ${mostHours}h.`,
  );
}
