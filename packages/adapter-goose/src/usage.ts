import { type AdapterEvent, addUsage, type Usage, usageSince } from "@anyagent/core/adapter";

/** goose's own notification. Its totals are the session's, subagents included. */
export interface UsageNotice {
  sessionUpdate?: string;
  accumulatedInputTokens: number;
  accumulatedOutputTokens: number;
  accumulatedCost?: number;
  usage?: Pick<Usage, "inputTokens" | "cacheReadTokens" | "cacheWriteTokens">;
}

/** Takes one turn's share out of the session's totals: a reply's own counts cover only its last step. */
export class TurnUsage {
  #totals?: Usage;
  #start?: Usage;
  #replies: Usage = {};
  #isPrompted = false;

  startTurn(): void {
    this.#isPrompted = true;
    this.#start = this.#totals;
    this.#replies = {};
  }

  note(notice: UsageNotice): void {
    if (notice.sessionUpdate === "usage_update") {
      const { accumulatedInputTokens: inputTokens, accumulatedOutputTokens: outputTokens } = notice;
      this.#totals = { inputTokens, outputTokens, costUsd: notice.accumulatedCost };
      // Each process gives the totals once before it asks the model.
      if (this.#isPrompted) this.#start ??= this.#totals;
    } else if (notice.sessionUpdate === "message_usage") {
      const { inputTokens, cacheReadTokens, cacheWriteTokens } = notice.usage ?? {};
      this.#replies = addUsage(this.#replies, { inputTokens, cacheReadTokens, cacheWriteTokens });
    }
  }

  get event(): AdapterEvent | undefined {
    const share = this.#start && this.#totals && usageSince(this.#start, this.#totals);
    const { inputTokens = 0, outputTokens, costUsd } = share ?? {};
    const itemised = this.#replies.inputTokens ?? 0;
    if (inputTokens === 0 || inputTokens < itemised) return undefined;
    const totals = { inputTokens, outputTokens, costUsd: costUsd || undefined };
    const withCache = { ...this.#replies, ...totals };
    // A subagent's replies are not itemised, so with one the cache figures are only a part.
    const usage = inputTokens === itemised ? withCache : totals;
    return { type: "usage", usage, byModel: [withCache] };
  }
}
