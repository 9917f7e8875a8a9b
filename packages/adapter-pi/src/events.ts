import {
  type AdapterEvent,
  contentText,
  type ModelUsage,
  messagePhase,
  outputGap,
  parseJson,
  type Usage,
  usageEvent,
  valueAt,
  withCacheInInput,
} from "@anyagent/core/adapter";
import { failure, readWarning } from "./failures.js";
import type { Line, Message, NativeUsage } from "./messages.js";
import { blockedNotice } from "./session.js";
import { toolCall } from "./tools.js";

const usageOf = (usage: NativeUsage): Usage =>
  withCacheInInput({
    inputTokens: usage.input,
    outputTokens: usage.output,
    cacheReadTokens: usage.cacheRead,
    cacheWriteTokens: usage.cacheWrite,
    reasoningTokens: usage.reasoning,
    // A model without prices is reported as free.
    costUsd: usage.cost?.total || undefined,
  });

/** OpenAI's Responses API gives a message a phase, which Pi keeps in the text's signature. */
const phaseIn = (signature?: string) => messagePhase(valueAt(parseJson(signature), "phase"));

/** Ends each message of a reply. Its deltas show neither where one ends nor an extension's edits. */
function* messages({ content, stopReason }: Message, streamed: string): Generator<AdapterEvent> {
  const texts = content.filter(({ type, text }) => type === "text" && text);
  const isAsStreamed = texts.length === 0 || (texts.length === 1 && texts[0]?.text === streamed);
  if (!isAsStreamed) yield { type: "message-discard" };
  for (const block of texts.length > 0 ? texts : [undefined]) {
    if (!isAsStreamed) yield { type: "text-delta", text: block?.text ?? "" };
    const isLast = block === texts.at(-1);
    const phase = phaseIn(block?.textSignature);
    yield { type: "message-end", stopReason: isLast ? stopReason : undefined, phase };
  }
}

const hasFailed = (reply?: Message) => ["error", "aborted"].includes(reply?.stopReason ?? "");

/** Pi settles in the same way after a failure, so only its last reply tells. */
function ending(reply: Message | undefined, aborted = false): AdapterEvent {
  if (reply && !aborted && !hasFailed(reply)) return { type: "done", raw: reply };
  const message = reply?.errorMessage ?? "stopped before it had an answer.";
  return { type: "failed", ...failure(message), raw: reply };
}

/** Turns the lines of one turn into events. */
export function turnParser(contextWindow?: number): (line: Line) => Generator<AdapterEvent> {
  const requests: ModelUsage[] = [];
  let lastReply: Message | undefined;
  let streamed = "";
  const blockedCalls = new Set<string>();
  /** A reply that was cut short. Pi may yet drop it and ask again. */
  let unsettled: Message | undefined;

  function* settle(): Generator<AdapterEvent> {
    if (!unsettled) return;
    if (!hasFailed(unsettled)) yield* messages(unsettled, streamed);
    unsettled = undefined;
    streamed = "";
  }

  function* count({ usage, provider, model }: Partial<Message> = {}): Generator<AdapterEvent> {
    if (!usage?.totalTokens) return;
    requests.push({ ...usageOf(usage), model: provider && model && `${provider}/${model}` });
    yield usageEvent(requests);
  }

  return function* (line) {
    switch (line.type) {
      case "turn_start":
        if (hasFailed(unsettled)) yield { type: "message-discard" };
        yield* settle();
        // After a failure, this is the same request again.
        if (!hasFailed(lastReply)) yield { type: "model-request" };
        return;
      case "message_update": {
        const { type, delta: text } = line.assistantMessageEvent;
        if (type === "thinking_delta") yield { type: "reasoning-delta", text };
        if (type !== "text_delta") return;
        streamed += text;
        return yield { type: "text-delta", text };
      }
      case "message_end":
        if (line.message.role === "user") yield* settle();
        if (line.message.role === "assistant") {
          const usedTokens = line.message.usage?.totalTokens;
          if (usedTokens && contextWindow)
            yield { type: "context", usedTokens, maxTokens: contextWindow };
          lastReply = unsettled = line.message;
          if (lastReply.stopReason !== "length" && !hasFailed(lastReply)) yield* settle();
        }
        return yield* count(line.message);
      case "compaction_end":
        if (line.willRetry && unsettled)
          lastReply = unsettled = { ...unsettled, stopReason: "error" };
        if (line.result) yield { type: "compaction" };
        return yield* count({ usage: line.result?.usage });
      case "tool_execution_update": {
        const isEnd = valueAt(line.partialResult, "details", "truncation", "truncated");
        const text = (isEnd ? outputGap : "") + contentText(line.partialResult?.content);
        return yield { type: "tool-output", callId: line.toolCallId, text, soFar: true };
      }
      case "tool_execution_start":
        yield* settle();
        return yield { type: "tool-call", ...toolCall(line) };
      case "tool_execution_end": {
        const { toolCallId: callId, isError } = line;
        const output = contentText(line.result?.content);
        const isOff = isError && output.startsWith(`Tool ${line.toolName} not found`);
        const denied = blockedCalls.delete(callId) || isOff;
        return yield { type: "tool-result", callId, output, isError, denied };
      }
      case "auto_retry_start": {
        const { errorMessage, attempt, maxAttempts } = line;
        return yield { type: "retry", ...failure(errorMessage), attempt, maxAttempts, raw: line };
      }
      case "extension_error":
        return yield { type: "warning", message: `An extension failed: ${line.error}` };
      case "extension_ui_request":
        if (line.message?.startsWith(blockedNotice)) {
          blockedCalls.add(line.message.slice(blockedNotice.length));
        }
        if (line.message && (line.notifyType === "warning" || line.notifyType === "error")) {
          yield* readWarning(line.message);
        }
        return;
      case "agent_settled":
        yield* settle();
        return yield ending(lastReply, line.aborted);
    }
  };
}
