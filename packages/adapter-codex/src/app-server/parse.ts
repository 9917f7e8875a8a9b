import { type AdapterEvent, addUsage, type Usage } from "@anyagent/core";
import { failureOf, retryReporter } from "../failures.js";
import type { ToolUse } from "../tools.js";
import { toolUse } from "./items.js";
import type { Item, Notification, Tokens, Turn } from "./messages.js";

type Events = Generator<AdapterEvent>;
export type OpenCall = ToolUse & { threadId: string };

const usageOf = (tokens: Tokens): Usage => ({
  inputTokens: tokens.inputTokens,
  outputTokens: tokens.outputTokens,
  cacheReadTokens: tokens.cachedInputTokens,
  cacheWriteTokens: tokens.cacheWriteInputTokens,
  reasoningTokens: tokens.reasoningOutputTokens,
});

/** Turns the notifications of one turn into events. Other threads are its subagents. */
export class TurnParser {
  /** The calls that have no result yet, by id. */
  readonly open = new Map<string, OpenCall>();
  readonly #reported = new Set<string>();
  readonly #streamed = new Set<string>();
  readonly #turns = new Set<string>();
  readonly #retry = retryReporter();
  #usage: Usage = {};
  #answer?: string;
  #retryAt?: Date;

  constructor(
    private readonly threadId: string,
    /** Each thread's running total of tokens, which outlives the turn. */
    private readonly totals: Map<string, number>,
  ) {}

  *parse({ method, params }: Notification): Events {
    const isMain = params?.threadId === this.threadId;
    switch (method) {
      case "turn/started":
        this.#turns.add(params.turn.id);
        return;
      case "item/agentMessage/delta":
        this.#streamed.add(params.itemId);
        if (isMain) yield { type: "text-delta", text: params.delta };
        return;
      case "item/reasoning/summaryTextDelta":
      case "item/reasoning/textDelta":
        if (isMain) yield { type: "reasoning-delta", text: params.delta };
        return;
      case "item/commandExecution/outputDelta": {
        const use = this.open.get(params.itemId);
        if (use) use.output = (use.output ?? "") + params.delta;
        return;
      }
      case "item/started":
        // A search has no query until it has ended.
        if (params.item.type !== "webSearch") yield* this.#call(params.item, params.threadId);
        return;
      case "item/completed":
        if (params.item.type !== "agentMessage")
          return yield* this.#result(params.item, params.threadId);
        if (!isMain) return;
        this.#answer = params.item.text;
        if (!this.#streamed.has(params.item.id)) yield { type: "text-delta", text: this.#answer };
        return;
      case "thread/tokenUsage/updated": {
        const { total, last } = params.tokenUsage;
        // The figures are repeated on resume, and whenever the rate limits change.
        const isNew = this.totals.get(params.threadId) !== total.totalTokens;
        this.totals.set(params.threadId, total.totalTokens);
        if (!isNew || !this.#turns.has(params.turnId)) return;
        this.#usage = addUsage(this.#usage, usageOf(last));
        yield { type: "usage", usage: this.#usage };
        return yield* this.#leaveRunning(params.threadId);
      }
      case "account/rateLimits/updated": {
        const { primary, secondary } = params.rateLimits;
        const spent = [secondary, primary].find((window) => window && window.usedPercent >= 100);
        this.#retryAt = spent?.resetsAt ? new Date(spent.resetsAt * 1000) : undefined;
        return;
      }
      case "error":
        if (isMain && params.willRetry) yield this.#retry(params.error);
        return;
      case "turn/completed":
        if (isMain) yield this.#ending(params.turn);
    }
  }

  *#call(item: Item, threadId: string): Events {
    const use = toolUse(item);
    if (!use || this.#reported.has(item.id)) return;
    this.#reported.add(item.id);
    this.open.set(item.id, { ...use, threadId });
    if (threadId === this.threadId) this.#answer = undefined;
    yield { type: "tool-call", ...use.call };
  }

  *#result(item: Item, threadId: string): Events {
    // A command from an earlier turn may end during this one.
    if (item.type !== "commandExecution") yield* this.#call(item, threadId);
    if (!this.open.delete(item.id)) return;
    const { output, changes } = toolUse(item) ?? {};
    const denied = item.status === "declined";
    const isError = denied || item.status === "failed";
    yield { type: "tool-result", callId: item.id, output: output ?? "", isError, changes, denied };
  }

  /** The model goes on while a long command runs in the background, so its call has been answered. */
  *#leaveRunning(threadId: string): Events {
    for (const [callId, use] of this.open) {
      if (use.threadId !== threadId || use.call.name !== "bash") continue;
      this.open.delete(callId);
      yield {
        type: "tool-result",
        callId,
        output: `${use.output ?? ""}\n[still running]`,
        isError: false,
      };
    }
  }

  #ending(turn: Turn): AdapterEvent {
    if (turn.status === "completed") return { type: "done", text: this.#answer, raw: turn };
    const failure = failureOf(turn.error ?? { message: `The turn was ${turn.status}.` });
    const retryAt = failure.reason === "rate-limit" ? this.#retryAt : undefined;
    return { type: "failed", ...failure, retryAt, raw: turn };
  }
}
