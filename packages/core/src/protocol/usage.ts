import type { Usage } from "./events.js";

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

/** One turn's share of running totals. If a total fell, the CLI has started over and it is unknown. */
export function usageSince(before: Usage, now: Usage): Usage | undefined {
  const figures = Object.entries(addUsage(now)) as [keyof Usage, number][];
  const gains = figures.map(([name, figure]) => [name, figure - (before[name] ?? 0)] as const);
  return gains.some(([, gain]) => gain < 0) ? undefined : Object.fromEntries(gains);
}

/** For a CLI whose input figure leaves out the cache tokens. */
export function withCacheInInput(usage: Usage): Usage {
  const { inputTokens, cacheReadTokens, cacheWriteTokens } = usage;
  if (inputTokens === undefined) return usage;
  return { ...usage, inputTokens: inputTokens + (cacheReadTokens ?? 0) + (cacheWriteTokens ?? 0) };
}

/** What `maxTokens` counts. */
export const tokensIn = ({ inputTokens = 0, outputTokens = 0 }: Usage) =>
  inputTokens + outputTokens;

/** The usage of two turns or agents. A cost that leaves out one of them would not be the run's. */
export function together(earlier: Usage | undefined, later: Usage | undefined): Usage | undefined {
  if (!earlier || !later) return earlier ?? later;
  const { costUsd, ...tokens } = addUsage(earlier, later);
  const hasGap = [earlier, later].some((part) => part.costUsd === undefined && tokensIn(part) > 0);
  return hasGap || costUsd === undefined ? tokens : { ...tokens, costUsd };
}
