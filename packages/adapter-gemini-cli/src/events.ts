import type { AcpDialect } from "@anyagent/acp";
import type { AdapterEvent } from "@anyagent/core/adapter";
import { Replies } from "./answer.js";
import { retryIn } from "./failures.js";
import { commandFailed, commandOutput, type History, type SavedCall, toldOf } from "./session.js";

type Update = Parameters<NonNullable<AcpDialect["rewrite"]>>[0];
type Done = Extract<AdapterEvent, { type: "done" }>;
type ToolResult = Extract<AdapterEvent, { type: "tool-result" }>;

interface TurnFacts {
  history?: History;
  /** Before 0.72.0, the CLI marks neither a reply's end nor a retry. */
  hasMarks?: boolean;
  isCommand?: boolean;
  hasHook(event: string): boolean;
  /** Why the model stopped the reply that had this text. */
  stopReasonOf(text: string): string | undefined;
  /** Has the CLI send one more message, by which time it has saved what it sent before. */
  ping(): void;
}

/** Completes what ACP tells of one turn, from what the CLI saves. */
export class TurnParser {
  readonly replies: Replies;
  #latestCall?: string;
  /** The calls of the latest reply. */
  #batch: SavedCall[] = [];
  /** A result that waits until the CLI has saved what ACP leaves out: an exit code, or a file's text. */
  #held?: ToolResult;

  constructor(private readonly facts: TurnFacts) {
    this.replies = new Replies(facts.stopReasonOf);
  }

  saved(callId: string): SavedCall | undefined {
    if (!this.#batch.some(({ id }) => id === callId))
      this.#batch = this.facts.history?.callsBeside(callId) ?? [];
    const [call, namesake] = this.#batch.filter(({ id }) => id === callId);
    return namesake ? undefined : call;
  }

  /** Calls run one at a time, and one that fails before it starts gets only an update. */
  rewrite(update: Update): Update {
    if (update.sessionUpdate === "tool_call") this.#latestCall = update.toolCallId;
    if (update.sessionUpdate !== "tool_call_update" || update.toolCallId === this.#latestCall)
      return update;
    const { toolCallId, content, status } = update;
    return {
      sessionUpdate: "tool_call",
      toolCallId,
      title: "",
      status: status ?? undefined,
      content: content ?? [],
    };
  }

  translate(update: Update): AdapterEvent[] | undefined {
    const { replies } = this;
    if (update.sessionUpdate === "usage_update") {
      this.#batch = [];
      return [...replies.end()];
    }
    const isText = update.sessionUpdate === "agent_message_chunk";
    if (!isText && update.sessionUpdate !== "agent_thought_chunk") return undefined;
    const text = update.content.type === "text" ? update.content.text : "";
    if (isText) {
      if (/^\[MODE_UPDATE\] \w+$/.test(text)) return [];
      return [...replies.hear(text), { type: "text-delta", text }];
    }
    if (update._meta?.retry) return [...replies.restart()];
    const retry = retryIn(text);
    if (retry) return [retry];
    // A thought with no heading gets an empty one.
    return [...replies.hear(), { type: "reasoning-delta", text: text.replace(/^\*{4}\n/, "") }];
  }

  /** Corrects an event that was made from ACP alone. */
  *adjust(event: AdapterEvent): Generator<AdapterEvent> {
    if (event.type === "tool-call") this.replies.called();
    if (event.type === "done")
      return yield* this.facts.hasMarks ? [this.#ending(event)] : this.#unmarkedEnding(event);
    if (event.type !== "tool-result") return yield event;
    if (event.isError || !/^(run_shell_command|read_file)__/.test(event.callId))
      return yield* this.#finishCall(event);
    this.#held = event;
    this.facts.ping();
  }

  /** Gives the result that was held, once the CLI has sent anything after it. */
  *release(): Generator<AdapterEvent> {
    const result = this.#held;
    if (!result) return;
    this.#held = undefined;
    this.#batch = [];
    const call = this.saved(result.callId);
    if (call?.name === "read_file")
      return yield* this.#finishCall({ ...result, output: toldOf(call) });
    const output = commandOutput(call, result.output);
    yield* this.#finishCall({ ...result, output, isError: commandFailed(call, output) });
  }

  *#finishCall(result: ToolResult): Generator<AdapterEvent> {
    const { callId } = result;
    yield result;
    if (!this.saved(callId) || this.#batch.at(-1)?.id === callId) yield* this.replies.request();
  }

  #ending(done: Done): AdapterEvent {
    const { stopReason, raw } = done;
    if (stopReason === "max_tokens") {
      const message = "the request would not fit in the model's context window.";
      return { type: "failed", reason: "context-full", message, raw };
    }
    if (stopReason !== "end_turn") return done;
    if (this.replies.isAwaited && !this.facts.isCommand) {
      return {
        type: "failed",
        reason: "blocked",
        message: "a hook stopped the request to the model.",
        raw,
      };
    }
    return { ...done, stopReason: this.replies.stopReason ?? stopReason };
  }

  *#unmarkedEnding(done: Done): Generator<AdapterEvent> {
    const { history, isCommand, hasHook } = this.facts;
    if (done.stopReason !== "end_turn" || isCommand) return yield this.#ending(done);
    // An empty reply looks the same as a request that a hook stopped.
    if (this.replies.isAwaited && !["BeforeAgent", "BeforeModel"].some(hasHook)) return yield done;
    // Such a hook changes what is sent, and not what is saved.
    const isWhole = hasHook("AfterModel") || (yield* this.replies.keepOnly(history?.lastReply));
    yield isWhole ? this.#ending(done) : { ...done, stopReason: "incomplete" };
  }
}
