import {
  type AdapterEvent,
  addUsage,
  type Host,
  type ModelUsage,
  rowsSince,
  type Settings,
  type Usage,
  usageEvent,
  usageSince,
} from "@anyagent/core/adapter";
import { sessionFile } from "./history.js";
import type { Line, NativeUsage } from "./messages.js";

const usageOf = (usage: NativeUsage): Usage => ({
  inputTokens: usage.input_tokens,
  outputTokens: usage.output_tokens,
  cacheReadTokens: usage.cache_read_input_tokens ?? 0,
});

interface Row {
  uuid: string;
  systemPayload?: {
    uiEvent?: {
      "event.name": string;
      prompt_id?: string;
      model?: string;
      input_token_count: number;
      output_token_count: number;
      cached_content_token_count?: number;
    };
  };
}

const mainPrompt = /########\d+$/;

/**
 * Counts a turn's tokens. Only the main agent's replies have them in the output, so those of subagents
 * and summaries are read from the session's file. The result line has the whole session's, which
 * settles the count if the figure before it is known.
 */
export class TurnUsage {
  #before?: Usage;
  #replies: Usage = {};
  readonly #others = new Map<string, ModelUsage>();
  #readUpTo = "";
  #sessionId?: string;
  #file?: string;

  constructor(
    private readonly host: Host,
    private readonly settings: Settings,
  ) {
    if (settings.resume === undefined) this.#before = {};
  }

  startTurn(): void {
    this.#replies = {};
    this.#others.clear();
    this.#readUpTo = new Date().toISOString();
  }

  *read(line: Line): Generator<AdapterEvent> {
    if (line.type === "system" && line.subtype === "init" && line.session_id !== this.#sessionId) {
      this.#sessionId = line.session_id;
      this.#file = undefined;
    }
    if (line.type === "system" || line.type === "stream_event") return;
    if (line.type === "assistant" && line.message.usage && !line.parent_tool_use_id)
      this.#replies = addUsage(this.#replies, usageOf(line.message.usage));
    this.#readOthers();
    if (line.type === "result") this.#settle(line.usage && usageOf(line.usage));
    const parts = [this.#replies, ...this.#others.values()].filter((part) => part.inputTokens);
    if (parts.length > 0) yield usageEvent(parts);
  }

  #settle(total: Usage | undefined): void {
    const others = this.#before && addUsage(this.#before, ...this.#others.values());
    this.#replies = (others && total && usageSince(others, total)) ?? this.#replies;
    this.#before = total;
  }

  #readOthers(): void {
    if (this.settings.ephemeral) return;
    this.#file ??= this.#sessionId && sessionFile(this.host, this.#sessionId);
    for (const row of rowsSince<Row>(this.host, this.#file, this.#readUpTo)) {
      this.#readUpTo = row.timestamp;
      const reply = row.systemPayload?.uiEvent;
      if (reply?.["event.name"] !== "qwen-code.api_response") continue;
      if (mainPrompt.test(reply.prompt_id ?? "")) continue;
      this.#others.set(row.uuid, {
        model: reply.model,
        inputTokens: reply.input_token_count,
        outputTokens: reply.output_token_count,
        cacheReadTokens: reply.cached_content_token_count ?? 0,
      });
    }
  }
}
