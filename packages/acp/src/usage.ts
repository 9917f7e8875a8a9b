import type { PromptResponse, UsageUpdate } from "@agentclientprotocol/sdk/unstable";
import { addUsage, type Usage, usageSince } from "@anyagent/core/adapter";
import type { AcpDialect } from "./dialect.js";

/** A reply's counts, for an agent whose input includes the cache and output the reasoning. */
export function acpTokens({ usage }: PromptResponse): Usage | undefined {
  if (!usage) return undefined;
  return addUsage({
    inputTokens: usage.inputTokens,
    outputTokens: usage.outputTokens,
    cacheReadTokens: usage.cachedReadTokens ?? undefined,
    cacheWriteTokens: usage.cachedWriteTokens ?? undefined,
    reasoningTokens: usage.thoughtTokens ?? undefined,
  });
}

/** Takes each turn's share out of running totals. With no known start, a figure is absent. */
export class Meter {
  #cost?: number;
  #costBeforeTurn?: number;
  #tokens?: Usage;

  constructor(
    private readonly dialect: AcpDialect,
    isResumed: boolean,
  ) {
    if (!isResumed) this.#cost = 0;
    if (!isResumed || dialect.tokensSince === "process") this.#tokens = {};
  }

  startTurn(): void {
    this.#costBeforeTurn = this.#cost;
  }

  note({ cost }: UsageUpdate): void {
    if (cost?.currency === "USD" && this.dialect.cost !== false) this.#cost = cost.amount;
  }

  /** The turn's cost so far. Agents give 0 for a model whose price they do not know. */
  get cost(): Usage {
    const costUsd = Number(this.#cost) - Number(this.#costBeforeTurn);
    return costUsd > 0 ? { costUsd } : {};
  }

  endTurn(reply: PromptResponse): Usage {
    const given = this.dialect.tokens?.(reply);
    if (!given || !this.dialect.tokensSince) return addUsage(given, this.cost);
    const before = this.#tokens;
    this.#tokens = addUsage(given);
    return addUsage(before && usageSince(before, this.#tokens), this.cost);
  }
}
