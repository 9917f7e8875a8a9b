import {
  type AdapterEvent,
  failedRequest,
  type MessageEnd,
  type ModelUsage,
  messagePhase,
  outputGap,
  planEvent,
  resetTimeIn,
  stringOf,
  type ToolCall,
  type Usage,
  usageEvent,
  valueAt,
  withCacheInInput,
} from "@anyagent/core/adapter";
import type { AskRule, Report, StepPart } from "./messages.js";
import { outputCuts, toolCall, toolResult } from "./tools.js";

type ReportOf<Kind> = Extract<Report, { anyagent: Kind }>;

function stepUsage({ tokens, cost }: StepPart): Usage {
  const { input, output, reasoning, cache } = tokens;
  return withCacheInInput({
    inputTokens: input,
    outputTokens: output + reasoning,
    cacheReadTokens: cache.read,
    cacheWriteTokens: cache.write,
    reasoningTokens: reasoning,
    // A model with no known price costs 0.
    costUsd: cost || undefined,
  });
}

/** Turns what the plugin reports during one turn into events. */
export class Reports {
  /** The status of the model server's last error. The protocol's own error has only the message. */
  status?: number;
  readonly #steps = new Map<string, ModelUsage>();
  readonly #calls = new Map<string, ToolCall | "closed">();
  /** The commands that have given live output. */
  readonly #printing = new Set<string>();
  /** The messages of the reply under way, from an API that tells them apart. */
  #messages: MessageEnd[] = [];
  #subagentIsRetrying = false;
  /** The call that started each subagent, by its session. */
  readonly #parents = new Map<string, string>();
  /** The texts from `steer` that the CLI has yet to save. */
  readonly steered: string[] = [];
  /** The id of the user's latest message, and of the one that the reply under way is to. */
  #latestMessage?: string;
  #repliesTo?: string;

  constructor(private readonly askRules: AskRule[] = []) {}

  openCall(callId: string): ToolCall | undefined {
    const call = this.#calls.get(callId);
    return call === "closed" ? undefined : call;
  }

  *read(report: Report): Generator<AdapterEvent> {
    switch (report.anyagent) {
      case "request":
        if (report.speaker === "subagent") return;
        this.#repliesTo = report.to;
        // Text that is still open belongs to a reply that overflowed the context.
        yield* this.#abandonReply();
        if (report.speaker === "agent") yield { type: "model-request" };
        return;
      case "user": {
        const text = this.#latestMessage && this.steered.shift();
        this.#latestMessage = report.id;
        if (text) yield { type: "steer", text };
        return;
      }
      case "response":
        if (report.speaker !== "subagent" || !this.#subagentIsRetrying) return;
        this.#subagentIsRetrying = false;
        // A subagent's words are not passed on, so core would not see that its retry worked.
        return yield { type: "message-end" };
      case "delta":
        return yield {
          type: report.kind === "text" ? "text-delta" : "reasoning-delta",
          text: report.text,
        };
      case "message":
        if (this.#messages.length > 0) yield { type: "message-end", ...this.#messages.at(-1) };
        this.#messages.push({ phase: messagePhase(report.phase) });
        return;
      case "tool":
        return yield* this.#tool(report);
      case "step":
        return yield* this.#step(report);
      case "retry":
        return yield* this.#retry(report);
      case "error":
        this.status = report.status;
        return;
      case "mcp-failed":
        return yield { type: "mcp-failed", server: report.server, message: report.message };
    }
  }

  /** The user has said more since the reply under way began, so another will follow. The ids sort by time. */
  get #isOvertaken(): boolean {
    return (this.#repliesTo ?? "~") < (this.#latestMessage ?? "");
  }

  *#abandonReply(): Generator<AdapterEvent> {
    yield { type: "message-discard", all: this.#messages.splice(0).length > 1 };
  }

  *#step({ speaker, model, part }: ReportOf<"step">): Generator<AdapterEvent> {
    if (speaker === "agent") {
      // The CLI's word for a stream that ended without a reason.
      const stopReason = part.reason === "unknown" ? "incomplete" : part.reason;
      yield {
        type: "message-end",
        stopReason,
        ...this.#messages.splice(0).at(-1),
        ...(this.#isOvertaken && { phase: "commentary" }),
      };
    }
    if (speaker === "summary") yield { type: "compaction" };
    this.#steps.set(part.id, { ...stepUsage(part), model });
    yield usageEvent(this.#steps.values());
  }

  *#retry(report: ReportOf<"retry">): Generator<AdapterEvent> {
    const { speaker, message, attempt, status, next } = report;
    if (speaker === "subagent") this.#subagentIsRetrying = true;
    else yield* this.#abandonReply();
    const nextTry = status === 429 && next !== undefined ? new Date(next) : undefined;
    const retryAt = failedRequest(report).retryAt ?? resetTimeIn(message) ?? nextTry;
    yield { type: "retry", message, attempt, status, retryAt };
  }

  *#tool({
    speaker,
    isBlocked,
    part: { sessionID, callID: callId, tool, state },
  }: ReportOf<"tool">): Generator<AdapterEvent> {
    const known = this.#calls.get(callId);
    if (state.status === "pending") this.#calls.delete(callId);
    if (state.status === "pending" || known === "closed") return;
    const call = known ?? toolCall(callId, tool, state.input);
    if (!known)
      yield {
        type: "tool-call",
        ...call,
        bySubagent: speaker === "subagent",
        parentCallId: this.#parents.get(sessionID),
      };
    const [child, output] = ["sessionId", "output"].map((key) =>
      stringOf(valueAt(state.metadata, key)),
    );
    if (tool === "task" && child) this.#parents.set(child, callId);
    const isRunning = state.status === "running";
    this.#calls.set(callId, isRunning ? call : "closed");
    if (isRunning && tool === "bash" && output) this.#printing.add(callId);
    // A command's last output may come only with its result. Kilo Code also reports the result
    // itself here, which after a cut is no part of the output.
    if (this.#printing.has(callId) && output && !outputCuts.some((cut) => cut.test(output)))
      yield {
        type: "tool-output",
        callId,
        text: output.replace(/^\.\.\.\n\n/, outputGap),
        soFar: true,
      };
    if (isRunning) return;
    this.#printing.delete(callId);
    const result = toolResult(tool, state);
    yield { type: "tool-result", callId, ...result, denied: result.denied || isBlocked === true };
    if (tool === "todowrite" && speaker === "agent" && !result.isError) {
      const todos = state.input.todos as { content: string; status: string }[];
      yield planEvent(todos.map(({ content: text, status }) => ({ text, status })));
    }
    if (result.denied) yield* this.#askRulesIn(result.output);
  }

  /** A refusal quotes the rules for its tool, but not which of them matched. */
  *#askRulesIn(refusal: string): Generator<AdapterEvent> {
    const rules = this.askRules
      .filter(({ permission }) => refusal.includes(`"permission":${JSON.stringify(permission)}`))
      .map(({ permission, pattern }) => `${permission} "${pattern}"`);
    if (rules.length > 0)
      yield { type: "approval-missing", guard: `the ask rule ${rules.join(" or ")}` };
  }
}
