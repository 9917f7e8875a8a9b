import type { LanguageModelV4Usage } from "@ai-sdk/provider";
import type { Usage } from "@anyagent/core";

const less = (total: number | undefined, part: number | undefined) =>
  total === undefined || part === undefined ? undefined : total - part;

/** A figure that the CLI did not give stays unknown, and so does one that would follow from it. */
export function sdkUsage(usage: Usage = {}): LanguageModelV4Usage {
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, reasoningTokens } = usage;
  return {
    inputTokens: {
      total: inputTokens,
      // Only some APIs count what they write to the cache.
      noCache: less(less(inputTokens, cacheReadTokens), cacheWriteTokens ?? 0),
      cacheRead: cacheReadTokens,
      cacheWrite: cacheWriteTokens,
    },
    outputTokens: {
      total: outputTokens,
      text: less(outputTokens, reasoningTokens),
      reasoning: reasoningTokens,
    },
    raw: { ...usage },
  };
}
