import { type AdapterEvent, type AdapterEvents, contentText } from "@anyagent/core/adapter";
import { Messages } from "./answer.js";
import { type Clues, failureEvent, retryEvent } from "./failures.js";
import type { AssistantLine, Line, ResultLine, SystemLine, UserLine } from "./messages.js";
import { answerTool, toolCall } from "./tools.js";
import { usageOf } from "./usage.js";

// A Stop hook runs once the answer is whole. Any other ending, even with exit 0, is a failure.
const goodEndings = [undefined, "completed", "stop_hook_prevented"];

/** `text` is for a turn whose answer is not simply its messages. */
function* resultEvents(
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

/** Turns the lines that follow one prompt into events. */
export function turnParser(promptId?: string): (line: Line) => AdapterEvents {
  const clues: Clues = {};
  const messages = new Messages();
  const answerCalls = new Set<string>();

  function* assistant({
    message,
    error,
    parent_tool_use_id,
  }: AssistantLine): Generator<AdapterEvent> {
    const bySubagent = Boolean(parent_tool_use_id);
    if (!bySubagent) clues.apiError = error;
    if (error) return;
    for (const block of message.content) {
      if (!bySubagent)
        yield* messages.block(message, block.type === "text" ? block.text : undefined);
      if (block.type !== "tool_use") continue;
      if (block.name === answerTool) {
        answerCalls.add(block.id);
        clues.rejectedAnswer = block.input;
      } else {
        yield { type: "tool-call", ...toolCall(block.id, block.name, block.input), bySubagent };
      }
    }
  }

  function* user({ message, tool_use_result: file }: UserLine): Generator<AdapterEvent> {
    for (const block of typeof message.content === "string" ? [] : message.content) {
      if (block.type !== "tool_result") continue;
      const output = contentText(block.content);
      const isError = block.is_error === true;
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
    }
  }

  function* system(line: SystemLine): Generator<AdapterEvent> {
    if (line.subtype === "api_retry") yield retryEvent(line, clues);
    if (line.subtype === "informational" && line.prevent_continuation) {
      clues.hookNotice = line.prompt_submit_outcome?.reason ?? line.content;
    }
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
    // A hook or another session can wake Claude, and the prompt then waits behind that turn.
    const isOwn = line.user_message_uuids?.includes(promptId ?? "");
    if (!isOwn && (line.origin?.kind ?? "human") !== "human") {
      return yield { type: "message-discard", all: true };
    }
    const isOwnAccount =
      !messages.sawMessage || line.num_turns === 0 || line.structured_output !== undefined;
    yield* resultEvents(line, clues, isOwnAccount ? line.result : undefined);
  }

  return (line) => {
    switch (line.type) {
      case "stream_event":
        return line.parent_tool_use_id ? undefined : messages.streamed(line);
      case "system":
        return system(line);
      case "rate_limit_event": {
        const { status, resetsAt } = line.rate_limit_info ?? {};
        if (status === "rejected" && resetsAt) clues.retryAt = new Date(resetsAt * 1000);
        return;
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
