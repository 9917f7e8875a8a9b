import {
  type AdapterEvent,
  addUsage,
  type FailureReason,
  reasonForStatus,
  type Usage,
} from "@anyagent/core";
import type { ResultLine, RetryLine } from "./lines.js";
import { toolCall } from "./tools.js";

/** What earlier lines of the turn said about a failure that the result only hints at. */
export interface Clues {
  apiError?: string;
  retryAt?: Date;
  /** The last structured answer that Claude turned down, and why. */
  rejectedAnswer?: unknown;
  rejection?: string;
}

const reasons = new Map<string | undefined, FailureReason>([
  ["authentication_failed", "auth"],
  ["rate_limit", "rate-limit"],
  ["model_not_found", "model-not-found"],
  ["resume_target_not_found", "session-not-found"],
  ["error_max_turns", "limit"],
  ["error_max_budget_usd", "limit"],
]);

export function retryEvent(line: RetryLine, { retryAt }: Clues): AdapterEvent {
  const reason = reasons.get(line.error) ?? reasonForStatus(line.error_status);
  const cause = line.error_status
    ? `answered ${line.error_status} (${line.error})`
    : "could not be reached";
  const failure = { reason, message: `The model server ${cause}.`, raw: line };
  // One retry lets Claude refresh an expired token. It would go on for three minutes.
  if (reason === "auth" && line.attempt > 1)
    return { type: "failed", ...failure, stillRunning: true };
  return {
    type: "retry",
    ...failure,
    message: `${failure.message} Retry ${line.attempt} of ${line.max_retries}.`,
    retryAt:
      reason === "rate-limit" ? (retryAt ?? new Date(Date.now() + line.retry_delay_ms)) : undefined,
  };
}

/** `total_cost_usd` adds up over a session, and `usage` leaves out subagents, so neither is first. */
function usageOf({ model_usage_since_last_result: byModel, usage }: ResultLine): Usage {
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
  if (total.inputTokens === undefined) return total;
  const cached = (total.cacheReadTokens ?? 0) + (total.cacheWriteTokens ?? 0);
  return { ...total, inputTokens: total.inputTokens + cached };
}

export function* resultEvents(line: ResultLine, clues: Clues): Generator<AdapterEvent> {
  for (const denial of line.permission_denials ?? []) {
    yield { type: "denied", ...toolCall(denial.tool_use_id, denial.tool_name, denial.tool_input) };
  }
  yield { type: "usage", usage: usageOf(line) };
  // A SIGINT from elsewhere ends the turn with exit 0.
  const wasCut = line.terminal_reason?.startsWith("aborted");
  if (!line.is_error && line.subtype === "success" && !wasCut) {
    return yield { type: "done", text: line.result, json: line.structured_output, raw: line };
  }
  const message = line.errors?.join("\n") || line.result || (line.terminal_reason ?? line.subtype);
  if (line.subtype === "error_max_structured_output_retries") {
    const errors = [message, clues.rejection].filter(Boolean).join("\n");
    return yield { type: "failed", code: "Parse", message: errors, raw: clues.rejectedAnswer };
  }
  const reason =
    reasons.get(line.startup_failure_reason) ??
    reasons.get(line.subtype) ??
    reasons.get(clues.apiError) ??
    reasonForStatus(line.api_error_status);
  const retryAt = reason === "rate-limit" ? clues.retryAt : undefined;
  yield { type: "failed", message, reason, retryAt, raw: line };
}
