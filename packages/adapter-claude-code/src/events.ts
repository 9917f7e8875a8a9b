import {
  type AdapterEvent,
  type AdapterEvents,
  contentText,
  planEvent,
} from "@anyagent/core/adapter";
import { Messages } from "./answer.js";
import { type Clues, failureEvent, retryEvent } from "./failures.js";
import type {
  AssistantLine,
  Line,
  ResultLine,
  StreamLine,
  SystemLine,
  UserLine,
} from "./messages.js";
import { answerTool, toolCall } from "./tools.js";
import { type SessionTotals, TurnUsage } from "./usage.js";

// A Stop hook runs once the answer is whole. Any other ending, even with exit 0, is a failure.
const goodEndings = [undefined, "completed", "stop_hook_prevented"];

/** `text` is for a turn whose answer is not simply its messages. */
function* ending(
  line: ResultLine,
  clues: Clues,
  text: string | undefined,
): Generator<AdapterEvent> {
  if (line.is_error || line.subtype !== "success" || !goodEndings.includes(line.terminal_reason)) {
    yield failureEvent(line, clues);
  } else if (line.num_turns === 0 && clues.hookNotice !== undefined) {
    const message = `a hook stopped the prompt: ${clues.hookNotice}`;
    yield { type: "failed", reason: "blocked", message, raw: line };
  } else {
    yield { type: "done", text, json: line.structured_output, raw: line };
  }
}

/** What the protocol knows of a turn, and goes on learning while it runs. */
export interface TurnFacts {
  promptId?: string;
  /** The text of each message from `steer` that Claude has yet to take up, by its id. */
  queued?: Map<string, string>;
  contextWindow?(): number | undefined;
  totals?: SessionTotals;
}

/** Turns the lines that follow one prompt into events. */
export function turnParser({
  totals,
  promptId,
  queued = new Map(),
  contextWindow,
}: TurnFacts = {}): (line: Line) => AdapterEvents {
  const clues: Clues = {};
  const usage = new TurnUsage();
  let usedTokens: number | undefined;
  const messages = new Messages();
  const answerCalls = new Set<string>();

  function* context(): Generator<AdapterEvent> {
    const maxTokens = contextWindow?.();
    if (usedTokens && maxTokens) yield { type: "context", usedTokens, maxTokens };
  }

  function* assistant({
    message,
    error,
    parent_tool_use_id,
  }: AssistantLine): Generator<AdapterEvent> {
    const bySubagent = Boolean(parent_tool_use_id);
    if (!bySubagent) clues.apiError = error;
    if (error) return;
    if (!bySubagent && message.usage) {
      const {
        input_tokens,
        output_tokens,
        cache_read_input_tokens: read,
        cache_creation_input_tokens: written,
      } = message.usage;
      usedTokens = input_tokens + output_tokens + (read ?? 0) + (written ?? 0);
      yield* context();
    }
    for (const block of message.content) {
      if (!bySubagent)
        yield* messages.block(message, block.type === "text" ? block.text : undefined);
      if (block.type !== "tool_use") continue;
      if (block.name === answerTool) {
        answerCalls.add(block.id);
        clues.rejectedAnswer = block.input;
      } else {
        yield {
          type: "tool-call",
          ...toolCall(block.id, block.name, block.input),
          parentCallId: parent_tool_use_id ?? undefined,
        };
      }
    }
    if (bySubagent || !messages.isStreamed(message)) yield* usage.whole(message);
  }

  function streamed(line: StreamLine): AdapterEvents {
    const events = messages.streamed(line);
    const { event } = line;
    if (event.type === "message_start") usage.opened(event.message);
    return event.type === "message_delta"
      ? [...(events ?? []), ...usage.ended(event.usage)]
      : events;
  }

  function* user({
    message,
    parent_tool_use_id,
    tool_use_result: file,
  }: UserLine): Generator<AdapterEvent> {
    for (const block of typeof message.content === "string" ? [] : message.content) {
      if (block.type !== "tool_result") continue;
      const isError = block.is_error === true;
      const told = contentText(block.content);
      // A hook that denies a call has not failed.
      const output = isError ? told.replace(/^PreToolUse:\S+ hook error: /, "") : told;
      if (answerCalls.has(block.tool_use_id)) {
        clues.rejection = output;
        continue;
      }
      const kind = file?.type === "create" ? "added" : "modified";
      yield {
        type: "tool-result",
        callId: block.tool_use_id,
        output,
        isError,
        changes: file?.filePath ? [{ path: file.filePath, kind }] : undefined,
        denied: isError && output.startsWith("<tool_use_error>Error: No such tool available"),
      };
      if (file?.newTodos && !parent_tool_use_id)
        yield planEvent(file.newTodos.map(({ content: text, status }) => ({ text, status })));
    }
  }

  function* system(line: SystemLine): Generator<AdapterEvent> {
    if (line.subtype === "api_retry") yield retryEvent(line, clues);
    if (line.subtype === "informational" && line.prevent_continuation) {
      clues.hookNotice = line.prompt_submit_outcome?.reason ?? line.content;
    }
    if (line.subtype === "status" && line.status === "requesting") yield { type: "model-request" };
    if (line.subtype === "compact_boundary") yield { type: "compaction" };
    if (line.subtype !== "init") return;
    yield { type: "session", sessionId: line.session_id, model: line.model };
    for (const { name: server, status } of line.mcp_servers ?? []) {
      if (status === "failed") yield { type: "mcp-failed", server };
      if (status === "needs-auth")
        yield { type: "mcp-failed", server, message: "it wants a sign-in." };
    }
  }

  function* result(line: ResultLine): Generator<AdapterEvent> {
    yield* messages.endWhole();
    yield usage.settle(line, totals);
    // A hook or another session can wake Claude, and the prompt then waits behind that turn.
    const isOwn = line.user_message_uuids?.includes(promptId ?? "");
    if (!isOwn && (line.origin?.kind ?? "human") !== "human") {
      return yield { type: "message-discard", all: true };
    }
    for (const denial of line.permission_denials ?? []) {
      yield {
        type: "denied",
        ...toolCall(denial.tool_use_id, denial.tool_name, denial.tool_input),
      };
    }
    yield* context();
    const isOwnAccount =
      !messages.sawMessage || line.num_turns === 0 || line.structured_output !== undefined;
    for (const event of ending(line, clues, isOwnAccount ? line.result : undefined)) {
      // A message that found no tool call to follow gets a result of its own, which ends the turn.
      if (queued.size === 0) yield event;
      else if (event.type === "failed") yield { ...event, stillRunning: true };
    }
  }

  return (line) => {
    switch (line.type) {
      case "stream_event":
        return line.parent_tool_use_id ? undefined : streamed(line);
      case "system":
        return system(line);
      case "rate_limit_event": {
        const { status, resetsAt, errorCode } = line.rate_limit_info ?? {};
        if (status === "rejected" && resetsAt) clues.retryAt = new Date(resetsAt * 1000);
        clues.limitCode = errorCode;
        return;
      }
      case "command_lifecycle": {
        const text = line.state === "queued" ? undefined : queued.get(line.command_uuid);
        if (text === undefined) return;
        queued.delete(line.command_uuid);
        return line.state === "started"
          ? [...messages.endWhole(), { type: "steer", text }]
          : undefined;
      }
      case "assistant":
        return assistant(line);
      case "user":
        return user(line);
      case "result":
        return result(line);
    }
  };
}
