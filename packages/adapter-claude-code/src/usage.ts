import { addUsage, type Usage, withCacheInInput } from "@anyagent/core/adapter";
import type { ResultLine } from "./messages.js";

/** `total_cost_usd` adds up over a session, and `usage` leaves out subagents, so neither is first. */
export function usageOf({ model_usage_since_last_result: byModel, usage }: ResultLine): Usage {
  const parts = Object.values(byModel ?? {}).map((model) => ({
    inputTokens: model.inputTokens,
    outputTokens: model.outputTokens,
    cacheReadTokens: model.cacheReadInputTokens,
    cacheWriteTokens: model.cacheCreationInputTokens,
    costUsd: model.costUSD,
  }));
  const total = addUsage(...parts);
  total.inputTokens ??= usage?.input_tokens;
  total.outputTokens ??= usage?.output_tokens;
  total.cacheReadTokens ??= usage?.cache_read_input_tokens;
  total.cacheWriteTokens ??= usage?.cache_creation_input_tokens;
  return withCacheInInput(total);
}
