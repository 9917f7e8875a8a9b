import type { AdapterMeta } from "../../adapter/adapter.js";
import { reportedFailure } from "../../adapter/failures/reported-failure.js";
import type { Failure, Usage } from "../../protocol/events.js";
import type { Budget } from "../../protocol/option-values.js";
import type { RunOptions } from "../../protocol/options.js";
import {
  limitFailure,
  newBudgetAdvice,
  type SpendingLimit,
  spendingLimits,
  usedUp,
} from "../../protocol/spending.js";
import { addUsage, tokensIn } from "../../protocol/usage.js";
import type { Meter } from "../run/meter.js";
import type { Progress } from "../run/progress.js";
import { outOfReplies } from "../run/reply-limit.js";

/** What a conversation has spent of its budget. */
export class Account {
  #spent: Usage = {};
  /** The limits that some turn has used an unknown amount of. */
  readonly #unknown = new Set<keyof Budget>();

  constructor(private readonly budget: Budget = {}) {}

  /** The limits on the next turn of a run, or on work outside a run. */
  limitsFor(options: RunOptions, progress?: Progress): SpendingLimit[] {
    const shared = spendingLimits(this.budget, this.#spent, true);
    return [...shared, ...spendingLimits(options, progress?.usage)];
  }

  /** Throws if the model may be asked no more. */
  requireRoom(meta: AdapterMeta, options: RunOptions, progress?: Progress): void {
    const limits = this.limitsFor(options, progress);
    const failure =
      usedUp(limits) ?? this.#doubt(limits) ?? (progress && outOfReplies(options, progress));
    if (failure) throw reportedFailure(meta, failure);
  }

  add({ usage = {}, isBlind }: Meter): void {
    this.#spent = addUsage(this.#spent, usage);
    if (isBlind) this.#unknown.add("maxTokens");
    if (isBlind || (tokensIn(usage) > 0 && usage.costUsd === undefined))
      this.#unknown.add("maxCostUsd");
  }

  #doubt(limits: SpendingLimit[]): Failure | undefined {
    const limit = limits.find(({ name, isBudget }) => isBudget && this.#unknown.has(name));
    const words = (name: string) => `it is unknown how much of ${name} an earlier turn has used.`;
    return limit && limitFailure(limit, words, newBudgetAdvice);
  }
}
