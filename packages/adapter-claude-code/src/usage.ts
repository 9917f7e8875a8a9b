import {
  type AdapterEvent,
  type ModelUsage,
  type Usage,
  usageEvent,
  usageSince,
  withCacheInInput,
} from "@anyagent/core/adapter";
import type { Reply, ResultLine, TokenCounts } from "./messages.js";

const usageOf = (counts: Partial<TokenCounts>): Usage =>
  withCacheInInput({
    inputTokens: counts.input_tokens ?? undefined,
    outputTokens: counts.output_tokens,
    cacheReadTokens: counts.cache_read_input_tokens ?? undefined,
    cacheWriteTokens: counts.cache_creation_input_tokens ?? undefined,
  });

const byModel = (models: ResultLine["modelUsage"] = {}): ModelUsage[] =>
  Object.entries(models).map(([model, used]) => ({
    model,
    ...withCacheInInput({
      inputTokens: used.inputTokens,
      outputTokens: used.outputTokens,
      cacheReadTokens: used.cacheReadInputTokens,
      cacheWriteTokens: used.cacheCreationInputTokens,
      costUsd: used.costUSD,
    }),
  }));

/** An older release gives each model's share only as totals, which go on across a resume. */
export class SessionTotals {
  #last?: ModelUsage[];

  constructor(startsEmpty: boolean) {
    if (startsEmpty) this.#last = [];
  }

  /** What a result adds to the one before it, if that can be known. */
  gainIn({ modelUsage }: ResultLine): ModelUsage[] {
    const before = this.#last;
    this.#last = modelUsage && byModel(modelUsage);
    if (!before || !this.#last) return [];
    const gains = this.#last.map(({ model, ...now }) => {
      const gain = usageSince(before.find((each) => each.model === model) ?? {}, now);
      return gain && { ...gain, model };
    });
    return gains.every((gain) => gain !== undefined) ? gains : [];
  }
}

/** `usage` leaves out subagents, summaries and the cost, so it comes last. */
function partsOf(line: ResultLine, totals?: SessionTotals): ModelUsage[] {
  const own = line.model_usage_since_last_result;
  const parts = own ? byModel(own) : (totals?.gainIn(line) ?? []);
  return parts.length > 0 ? parts : [usageOf(line.usage ?? {})];
}

/**
 * Counts each reply's tokens as they come. A result then takes their place: it has the cost, and
 * the requests that no line shows, such as the one for a summary.
 */
export class TurnUsage {
  readonly #settled: ModelUsage[] = [];
  readonly #replies = new Map<
    string | undefined,
    { model?: string; counts: Partial<TokenCounts> }
  >();
  #streamedId?: string;
  /** What the API calls the session's model. On a cloud or a gateway, that is not Claude's name for it. */
  #mainModel?: string;

  /** Its input is held back until it ends, so that no limit cuts off a reply that is paid for. */
  opened(reply: Reply = {}): void {
    this.#streamedId = reply.id;
    this.#note(reply);
  }

  /** A block of a reply that is not streamed, such as a subagent's. */
  *whole(reply: Reply): Generator<AdapterEvent> {
    if (this.#note(reply)) yield this.#event();
  }

  /** The end of a streamed reply has its output, and from some gateways its input too. */
  *ended(usage: Partial<TokenCounts> | undefined): Generator<AdapterEvent> {
    const given = Object.entries(usage ?? {}).filter(([, count]) => count);
    const reply = this.#replies.get(this.#streamedId);
    if (!reply && given.length === 0) return;
    const counts = { ...reply?.counts, ...Object.fromEntries(given) };
    this.#replies.set(this.#streamedId, { ...reply, counts });
    yield this.#event();
  }

  settle(line: ResultLine, totals?: SessionTotals): AdapterEvent {
    const parts = partsOf(line, totals);
    // A result after a crash may have only zeros.
    if (parts.some(({ inputTokens }) => inputTokens)) this.#replies.clear();
    this.#settled.push(...parts);
    return this.#event();
  }

  #note({ id, model, usage }: Reply): boolean {
    // A local command's answer has only zeros.
    if (!usage || !usageOf(usage).inputTokens) return false;
    this.#mainModel ??= model;
    this.#replies.set(id, { model: model === this.#mainModel ? undefined : model, counts: usage });
    return true;
  }

  #event(): AdapterEvent {
    const replies = [...this.#replies.values()];
    return usageEvent([
      ...this.#settled,
      ...replies.map(({ model, counts }) => ({ ...usageOf(counts), model })),
    ]);
  }
}
