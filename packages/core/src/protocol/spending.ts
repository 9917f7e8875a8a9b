import type { Failure, Usage } from "./events.js";
import type { Budget } from "./option-values.js";
import { tokensIn } from "./usage.js";

/** One limit on spending, of a run's own or of its session's `budget`. */
export interface SpendingLimit {
  name: keyof Budget;
  isBudget: boolean;
  most: number;
  /** What was used before the turn that it applies to. */
  used: number;
}

/** Sums of dollars are not exact, and 0.1 + 0.2 must not be over 0.3. */
export const rounded = (amount: number) => Number(amount.toFixed(12));

/** How much of a limit this has used, if that is known. */
export const amountOf = (name: keyof Budget, usage: Usage = {}) =>
  name === "maxTokens" ? tokensIn(usage) || undefined : usage.costUsd;

export const spendingLimits = (given: Budget, usage: Usage | undefined, isBudget = false) =>
  (["maxTokens", "maxCostUsd"] as const).flatMap((name): SpendingLimit[] => {
    const most = given[name];
    return most === undefined ? [] : [{ name, isBudget, most, used: amountOf(name, usage) ?? 0 }];
  });

export const leftOf = ({ most, used }: SpendingLimit) => rounded(most - used);

/** What the tightest limit of each kind has left. */
export function allowance(limits: SpendingLimit[]): Budget {
  const left: Budget = {};
  for (const limit of limits)
    left[limit.name] = Math.min(leftOf(limit), left[limit.name] ?? Number.POSITIVE_INFINITY);
  return left;
}

/** The failure that a limit leads to. `words` gets the name by which the caller knows it. */
export function limitFailure(
  { name, isBudget }: SpendingLimit,
  words: (name: string) => string,
  advice?: string,
): Failure {
  const message = words(isBudget ? `budget.${name}` : name);
  return { reason: "limit", option: isBudget ? "budget" : name, message, advice };
}

export const newBudgetAdvice = "To go on, resume the conversation in a session with a new budget.";

export const overrun = (limit: SpendingLimit, verb: "reached" | "went over") =>
  limitFailure(
    limit,
    (name) => `${verb} ${name} (${limit.most}).`,
    limit.isBudget ? newBudgetAdvice : undefined,
  );

/** The failure of a turn that may not start, since one of these has nothing left. */
export function usedUp(limits: SpendingLimit[]): Failure | undefined {
  const spent = limits.find((limit) => leftOf(limit) <= 0);
  return spent && overrun(spent, "reached");
}
