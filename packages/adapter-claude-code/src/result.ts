import { type AdapterEvent, addUsage, type Usage } from "@anyagent/core";
import { type Clues, failureEvent } from "./failures.js";
import type { ResultLine } from "./lines.js";
import { toolCall } from "./tools.js";

// A Stop hook runs once the answer is whole. Any other ending, even with exit 0, is a failure.
const goodEndings = [undefined, "completed", "stop_hook_prevented"];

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

/** `text` is for a turn whose answer is not simply its messages. */
export function* resultEvents(
  line: ResultLine,
  clues: Clues,
  text: string | undefined,
): Generator<AdapterEvent> {
  for (const denial of line.permission_denials ?? []) {
    yield { type: "denied", ...toolCall(denial.tool_use_id, denial.tool_name, denial.tool_input) };
  }
  yield { type: "usage", usage: usageOf(line) };
  if (line.is_error || line.subtype !== "success" || !goodEndings.includes(line.terminal_reason)) {
    yield failureEvent(line, clues);
  } else if (line.num_turns === 0 && clues.hookNotice !== undefined) {
    const message = `a hook stopped the prompt: ${clues.hookNotice}`;
    yield { type: "failed", reason: "blocked", message, raw: line };
  } else {
    yield { type: "done", text, json: line.structured_output, raw: line };
  }
}
