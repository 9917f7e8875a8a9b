import { join } from "node:path";
import {
  type AdapterEvent,
  addUsage,
  fieldsOf,
  type Host,
  type ModelUsage,
  orUndefined,
  readSettings,
  type Usage,
  usageEvent,
  usageSince,
  valueAt,
  withCacheInInput,
} from "@anyagent/core/adapter";
import type { UsageReport } from "./messages.js";
import { sessionsFolder } from "./settings.js";

/** ACP carries no usage, but the session's record has running totals, with its subagents'. */
export function sessionTotals(id: string, host: Host): Usage | undefined {
  // Cline may be writing it just now.
  const record = orUndefined(() =>
    readSettings(host, join(sessionsFolder(host), id, `${id}.json`)),
  );
  const totals: Usage & { totalCost?: number } = fieldsOf(
    valueAt(record, "metadata", "aggregateUsage"),
  );
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, totalCost } = totals;
  // A model with no known price costs 0.
  return (
    record && {
      inputTokens,
      outputTokens,
      cacheReadTokens,
      cacheWriteTokens,
      costUsd: totalCost || undefined,
    }
  );
}

const count = (counts: unknown, ...path: string[]) => {
  const figure = valueAt(counts, ...path);
  return typeof figure === "number" && figure > 0 ? figure : undefined;
};

/** The counts of a reply, as Anthropic's, OpenAI's two or Google's API gives them. */
function replyUsage(counts: unknown): Usage {
  const candidates = count(counts, "candidatesTokenCount");
  const anthropic = withCacheInInput({
    inputTokens: count(counts, "input_tokens"),
    cacheReadTokens: count(counts, "cache_read_input_tokens"),
    cacheWriteTokens: count(counts, "cache_creation_input_tokens"),
  });
  return {
    inputTokens:
      count(counts, "prompt_tokens") ?? count(counts, "promptTokenCount") ?? anthropic.inputTokens,
    outputTokens:
      count(counts, "completion_tokens") ??
      count(counts, "output_tokens") ??
      (candidates && candidates + (count(counts, "thoughtsTokenCount") ?? 0)),
    cacheReadTokens:
      count(counts, "prompt_tokens_details", "cached_tokens") ??
      count(counts, "input_tokens_details", "cached_tokens") ??
      count(counts, "cachedContentTokenCount") ??
      anthropic.cacheReadTokens,
    cacheWriteTokens:
      count(counts, "prompt_tokens_details", "cache_write_tokens") ?? anthropic.cacheWriteTokens,
  };
}

/** Cline saves its totals only as a turn ends. Until then, the model's own replies are counted. */
export class TurnUsage {
  readonly #replies = new Map<number, ModelUsage>();

  constructor(private readonly before: Usage = {}) {}

  note({ request, model, counts }: UsageReport): AdapterEvent {
    this.#replies.set(request, { ...replyUsage(counts), model });
    return usageEvent(this.#replies.values());
  }

  /** The record also has Cline's estimate of the cost, and requests that did not go through `fetch`. */
  *settle(totals: Usage = {}): Generator<AdapterEvent> {
    const usage = usageSince(this.before, totals);
    const replies = [...this.#replies.values()];
    const heard = addUsage(...replies).inputTokens ?? 0;
    // A turn that failed or was stopped may be missing from it.
    if (!usage?.inputTokens || usage.inputTokens < heard) return;
    const isOneModel = new Set(replies.map(({ model }) => model)).size <= 1;
    if (isOneModel) return yield { type: "usage", usage };
    // Cline gives one cost for all, so each model gets its share by tokens.
    const share = ({ inputTokens = 0 }: Usage) =>
      usage.costUsd && (usage.costUsd * inputTokens) / heard;
    yield usageEvent(replies.map((reply) => ({ ...reply, costUsd: share(reply) })));
  }
}
