import {
  type AdapterEvent,
  type ModelUsage,
  planEvent,
  type Usage,
  usageEvent,
} from "@anyagent/core/adapter";
import { LastMessage } from "./answer.js";
import { failedTurn, retryEvent, stopReasonIn } from "./failures.js";
import type { HookRun, Item, Notification, Tokens, Turn } from "./messages.js";
import { LiveOutput } from "./output.js";
import { Calls, isModelOutput, subagentsStartedBy } from "./tools.js";

type Events = Generator<AdapterEvent>;

const usageOf = (tokens: Tokens): Usage => ({
  inputTokens: tokens.inputTokens,
  outputTokens: tokens.outputTokens,
  cacheReadTokens: tokens.cachedInputTokens,
  cacheWriteTokens: tokens.cacheWriteInputTokens,
  reasoningTokens: tokens.reasoningOutputTokens,
});

/** After such a hook, Codex completes the turn without asking the model. */
function* blockedPrompt({ eventName, status, entries }: HookRun): Events {
  if (!/^(userPromptSubmit|sessionStart)$/.test(eventName)) return;
  if (status !== "blocked" && status !== "stopped") return;
  const message = `a hook stopped the prompt. ${entries.map(({ text }) => text).join("\n")}`;
  yield { type: "failed", reason: "blocked", message };
}

/** What outlives a turn: each thread's running total of tokens, and a subagent's model. */
export type Threads = Map<string, { totalTokens?: number; model?: string }>;

/** Turns the notifications of one turn into events. Other threads are its subagents. */
export class TurnParser {
  readonly calls: Calls;
  readonly #lastMessage = new LastMessage();
  readonly #streamed = new Set<string>();
  readonly #outputs = new Map<string, LiveOutput>();
  readonly #turns = new Set<string>();
  /** Whether each thread is at work. */
  readonly #working = new Map<string, boolean>();
  readonly #requests: ModelUsage[] = [];
  #resets: Date[] = [];
  #reply: "open" | "called" | "ended" = "open";
  #completed?: Turn;

  constructor(
    private readonly threadId: string,
    private readonly threads: Threads,
    private readonly timeZone?: string,
  ) {
    this.calls = new Calls(threadId);
  }

  *parse(notification: Notification): Events {
    yield* this.calls.overwrites.release(notification.params?.threadId, notification);
    if (notification.params?.threadId === this.threadId) yield* this.#mainThread(notification);
    yield* this.#anyThread(notification);
  }

  /** A message of the user's cuts a reply short, and Codex forgets that reply. */
  *steered(text: string): Events {
    yield* this.#lastMessage.end();
    yield { type: "message-discard" };
    yield { type: "steer", text };
  }

  *#mainThread({ method, params }: Notification): Events {
    switch (method) {
      case "turn/started":
        this.#completed = undefined;
        return yield { type: "model-request" };
      case "turn/plan/updated":
        return yield planEvent(params.plan.map(({ step, status }) => ({ text: step, status })));
      case "thread/tokenUsage/updated": {
        const { last, modelContextWindow: maxTokens } = params.tokenUsage;
        if (maxTokens) yield { type: "context", usedTokens: last.totalTokens, maxTokens };
        return;
      }
      case "item/agentMessage/delta":
        this.#streamed.add(params.itemId);
        return yield { type: "text-delta", text: params.delta };
      case "item/reasoning/summaryTextDelta":
      case "item/reasoning/textDelta":
        return yield { type: "reasoning-delta", text: params.delta };
      case "item/started":
        if (isModelOutput(params.item)) yield* this.#nextOutput(params.item);
        return;
      case "item/completed": {
        const { item } = params;
        if (item.type === "contextCompaction") yield { type: "compaction" };
        if (item.type !== "agentMessage") return;
        if (!this.#streamed.has(item.id)) yield { type: "text-delta", text: item.text };
        // The model sent this note through a tool, and works on.
        return this.#lastMessage.hold(item.delivery === "async" ? "commentary" : item.phase);
      }
      case "hook/completed":
        return yield* blockedPrompt(params.run);
      case "error":
        if (!params.willRetry) return;
        this.#reply = "open";
        yield* this.#lastMessage.end(stopReasonIn(params.error));
        return yield retryEvent(params.error);
      case "turn/completed": {
        const { status, error } = params.turn;
        const cause = error ?? { message: `The turn was ${status}.` };
        yield* this.#lastMessage.end(stopReasonIn(cause));
        if (status === "completed") this.#completed = params.turn;
        else yield failedTurn(cause, this.timeZone, this.#resets);
      }
    }
  }

  *#anyThread({ method, params }: Notification): Events {
    switch (method) {
      case "turn/started":
        this.#turns.add(params.turn.id);
        this.#working.set(params.threadId, true);
        return;
      case "item/commandExecution/outputDelta": {
        const output = this.#outputs.get(params.itemId) ?? new LiveOutput(params.itemId);
        this.#outputs.set(params.itemId, output);
        return yield* output.add(params.delta);
      }
      case "item/started":
        return yield* this.calls.start(params.item, params.threadId);
      case "item/completed":
        if (params.item.type === "commandExecution")
          yield* this.#outputs.get(params.item.id)?.end(params.item.aggregatedOutput ?? "") ?? [];
        // A subagent may get its first turn only after its parent has answered.
        for (const id of subagentsStartedBy(params.item)) {
          if (!this.#working.has(id)) this.#working.set(id, true);
          const model = params.item.type === "collabAgentToolCall" && params.item.model;
          if (model) this.threads.set(id, { ...this.threads.get(id), model });
        }
        return yield* this.calls.complete(params.item, params.threadId);
      case "thread/tokenUsage/updated": {
        const { total, last } = params.tokenUsage;
        // The figures are repeated on resume, and whenever the rate limits change.
        const { totalTokens, model } = this.threads.get(params.threadId) ?? {};
        const isNew = totalTokens !== total.totalTokens;
        this.threads.set(params.threadId, { totalTokens: total.totalTokens, model });
        if (!this.#turns.has(params.turnId)) return;
        if (isNew) {
          this.#requests.push({ ...usageOf(last), model });
          yield usageEvent(this.#requests);
        }
        return yield* this.#replyEnded(params.threadId);
      }
      case "account/rateLimits/updated":
        this.#resets = [params.rateLimits.secondary, params.rateLimits.primary].flatMap((window) =>
          window?.resetsAt && window.usedPercent >= 99 ? new Date(window.resetsAt * 1000) : [],
        );
        // With a model server that gives no figures, this alone marks the end of a reply.
        if (this.#requests.length === 0) yield* this.#replyEnded(this.threadId);
        return;
      case "turn/completed":
        if (params.threadId !== this.threadId && params.turn.error) {
          yield { type: "warning", message: `A subagent failed: ${params.turn.error.message}` };
        }
        return yield* this.#threadEnded(params.threadId);
      case "thread/closed":
        return yield* this.#threadEnded(params.threadId);
    }
  }

  *#nextOutput({ type }: Item): Events {
    if (this.#reply === "ended") {
      yield* this.#lastMessage.endBeforeNextReply();
      yield { type: "model-request" };
      this.#reply = "open";
    } else yield* this.#lastMessage.end();
    if (type !== "agentMessage" && type !== "reasoning") this.#reply = "called";
  }

  /** A reply's tokens are reported once the model has the results of its calls. */
  *#replyEnded(threadId: string): Events {
    if (threadId !== this.threadId) return;
    if (this.#reply === "called") yield { type: "model-request" };
    this.#reply = "ended";
  }

  *#threadEnded(threadId: string): Events {
    this.#working.set(threadId, false);
    const raw = this.#completed;
    if (!raw || [...this.#working.values()].includes(true)) return;
    yield { type: "done", stopReason: raw.status, stillRunning: this.calls.anyIsRunning, raw };
  }
}
