import { type AdapterEvent, addUsage, contentText, type Usage } from "@anyagent/core";
import { failure } from "./failures.js";
import type { Line, Message, NativeUsage } from "./lines.js";
import { toolCall } from "./tools.js";

const usageOf = (usage: NativeUsage): Usage => ({
  inputTokens: usage.input + usage.cacheRead + usage.cacheWrite,
  outputTokens: usage.output,
  cacheReadTokens: usage.cacheRead,
  cacheWriteTokens: usage.cacheWrite,
  reasoningTokens: usage.reasoning,
  // A model without prices is reported as free.
  costUsd: usage.cost?.total || undefined,
});

/** Pi settles in the same way after a failure, so only its last reply tells. */
function* ending(reply: Message | undefined, aborted = false): Generator<AdapterEvent> {
  if (!reply || aborted || reply.stopReason === "error" || reply.stopReason === "aborted") {
    const message = reply?.errorMessage ?? "stopped before it had an answer.";
    return yield { type: "failed", ...failure(message), raw: reply };
  }
  if (reply.stopReason === "length") {
    yield { type: "warning", message: "The answer was cut off at the model's output limit." };
  }
  yield { type: "done", text: contentText(reply.content), raw: reply };
}

/** Turns the lines of one turn into events. */
export function turnParser(): (line: Line) => Generator<AdapterEvent> {
  let total: Usage = {};
  let lastReply: Message | undefined;

  function* count(usage: NativeUsage | undefined): Generator<AdapterEvent> {
    if (!usage?.totalTokens) return;
    total = addUsage(total, usageOf(usage));
    yield { type: "usage", usage: total };
  }

  return function* (line) {
    switch (line.type) {
      case "message_update": {
        const { type, delta: text } = line.assistantMessageEvent;
        if (type === "text_delta") yield { type: "text-delta", text };
        if (type === "thinking_delta") yield { type: "reasoning-delta", text };
        return;
      }
      case "message_end":
        if (line.message.role === "assistant") lastReply = line.message;
        return yield* count(line.message.usage);
      case "compaction_end":
        return yield* count(line.result?.usage);
      case "tool_execution_start":
        return yield { type: "tool-call", ...toolCall(line) };
      case "tool_execution_end": {
        const { toolCallId: callId, isError } = line;
        const output = contentText(line.result?.content);
        const denied = isError && output.startsWith(`Tool ${line.toolName} not found`);
        return yield { type: "tool-result", callId, output, isError, denied };
      }
      case "auto_retry_start": {
        const message = `${line.errorMessage} Retry ${line.attempt} of ${line.maxAttempts}.`;
        return yield { type: "retry", ...failure(message), raw: line };
      }
      case "extension_error":
        return yield { type: "warning", message: `An extension failed: ${line.error}` };
      case "extension_ui_request":
        // This is how Pi says that an MCP server did not start.
        if (line.message && (line.notifyType === "warning" || line.notifyType === "error")) {
          yield { type: "warning", message: line.message };
        }
        return;
      case "agent_settled":
        return yield* ending(lastReply, line.aborted);
    }
  };
}
