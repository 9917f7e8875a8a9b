import { addUsage, type Usage } from "@anyagent/core";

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
  #totals?: UsageNotice;
  #start?: UsageNotice;
  #replies: Usage = {};
  #isPrompted = false;

  startTurn(): void {
    this.#isPrompted = true;
    this.#start = this.#totals;
    this.#replies = {};
  }

  note(notice: UsageNotice): void {
    if (notice.sessionUpdate === "usage_update") {
      this.#totals = notice;
      // Each process gives the totals once before it asks the model.
      if (this.#isPrompted) this.#start ??= notice;
    } else if (notice.sessionUpdate === "message_usage") {
      const { inputTokens, cacheReadTokens, cacheWriteTokens } = notice.usage ?? {};
      this.#replies = addUsage(this.#replies, { inputTokens, cacheReadTokens, cacheWriteTokens });
    }
  }

  get soFar(): Usage | undefined {
    const [start, now] = [this.#start, this.#totals];
    if (!start || !now) return undefined;
    const inputTokens = now.accumulatedInputTokens - start.accumulatedInputTokens;
    const outputTokens = now.accumulatedOutputTokens - start.accumulatedOutputTokens;
    const costUsd = (now.accumulatedCost ?? 0) - (start.accumulatedCost ?? 0);
    const itemised = this.#replies.inputTokens ?? 0;
    if (!(inputTokens > 0 && outputTokens >= 0) || inputTokens < itemised) return undefined;
    return {
      // A subagent's replies are not itemised, so with one the cache figures are unknown.
      ...(inputTokens === itemised && this.#replies),
      inputTokens,
      outputTokens,
      ...(costUsd > 0 && { costUsd }),
    };
  }
}
