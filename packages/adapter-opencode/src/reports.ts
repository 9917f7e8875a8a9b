import {
  type AdapterEvent,
  addUsage,
  type FailureReason,
  reasonForStatus,
  type Usage,
} from "@anyagent/core";
import type { Report, StepPart, ToolPart } from "./plugin.js";
import { toolCall, toolResult } from "./tools.js";

function stepUsage({ tokens, cost }: StepPart): Usage {
  const { input, output, reasoning, cache } = tokens;
  return {
    inputTokens: input + cache.read + cache.write,
    outputTokens: output + reasoning,
    cacheReadTokens: cache.read,
    cacheWriteTokens: cache.write,
    reasoningTokens: reasoning,
    // A model with no known price costs 0.
    costUsd: cost || undefined,
  };
}

/** Turns what the plugin reports during one turn into events. */
export class Reports {
  /** Why the model server last failed. The protocol's own error has only the message. */
  reason?: FailureReason;
  readonly #steps = new Map<string, Usage>();
  readonly #subagentCalls = new Map<string, "open" | "closed">();

  *read(report: Report): Generator<AdapterEvent> {
    switch (report.anyagent) {
      case "step":
        this.#steps.set(report.part.id, stepUsage(report.part));
        return yield { type: "usage", usage: addUsage(...this.#steps.values()) };
      case "subagent-tool":
        return yield* this.#subagentTool(report.part);
      case "error":
        this.reason = reasonForStatus(report.status);
        return;
      case "retry": {
        const { isSubagent, next } = report;
        const message = `The model request failed, and will be retried: ${report.message}`;
        // Core would not see a subagent recover, and would give up on the run.
        if (isSubagent) return yield { type: "warning", message };
        // A retry comes with the server's words, but not with its status.
        if (!/\b429\b|rate.?limit|too many requests|usage limit|quota/i.test(report.message)) {
          return yield { type: "retry", message };
        }
        const retryAt = next === undefined ? undefined : new Date(next);
        return yield { type: "retry", message, reason: "rate-limit", retryAt };
      }
    }
  }

  *#subagentTool({ callID: callId, tool, state }: ToolPart): Generator<AdapterEvent> {
    const known = this.#subagentCalls.get(callId);
    if (state.status === "pending") this.#subagentCalls.delete(callId);
    if (state.status === "pending" || known === "closed") return;
    if (!known) yield { type: "tool-call", ...toolCall(callId, tool, state.input) };
    const isRunning = state.status === "running";
    this.#subagentCalls.set(callId, isRunning ? "open" : "closed");
    if (!isRunning) yield { type: "tool-result", callId, ...toolResult(tool, state) };
  }
}
