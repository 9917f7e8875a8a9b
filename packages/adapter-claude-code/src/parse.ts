import { type AdapterEvent, type AdapterEvents, contentText } from "@anyagent/core";
import type { AssistantLine, Line, StreamLine, UserLine } from "./lines.js";
import { type Clues, resultEvents, retryEvent } from "./result.js";
import { answerTool, toolCall } from "./tools.js";

/** Turns the lines of one turn into events. */
export function turnParser(): (line: Line) => AdapterEvents {
  const clues: Clues = {};
  const answerCalls = new Set<string>();
  let textWasStreamed = false;

  function* assistant(line: AssistantLine): Generator<AdapterEvent> {
    const isMainAgent = !line.parent_tool_use_id;
    if (isMainAgent) clues.apiError = line.error;
    if (line.error) return;
    for (const block of line.message.content) {
      if (block.type === "text" && isMainAgent) {
        // Each block is repeated after its deltas, but a local command's reply has none.
        if (!textWasStreamed) yield { type: "text-delta", text: block.text };
      } else if (block.type === "tool_use" && block.name === answerTool) {
        answerCalls.add(block.id);
        clues.rejectedAnswer = block.input;
      } else if (block.type === "tool_use") {
        yield { type: "tool-call", ...toolCall(block.id, block.name, block.input) };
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

  // Nearly every line is one of these, and an array is cheaper than a generator.
  function streamed({ event, parent_tool_use_id }: StreamLine): AdapterEvents {
    if (parent_tool_use_id) return;
    if (event.type === "message_start") textWasStreamed = false;
    if (event.type !== "content_block_delta") return;
    const { delta } = event;
    if (delta.type === "thinking_delta") return [{ type: "reasoning-delta", text: delta.thinking }];
    if (delta.type !== "text_delta") return;
    textWasStreamed = true;
    return [{ type: "text-delta", text: delta.text }];
  }

  function* other(line: Line): Generator<AdapterEvent> {
    switch (line.type) {
      case "system":
        if (line.subtype === "api_retry") yield retryEvent(line, clues);
        if (line.subtype !== "init") return;
        yield { type: "session", sessionId: line.session_id, model: line.model };
        for (const { name, status } of line.mcp_servers ?? []) {
          if (status === "failed")
            yield { type: "warning", message: `The MCP server "${name}" did not start.` };
        }
        return;
      case "rate_limit_event": {
        const { status, resetsAt } = line.rate_limit_info ?? {};
        if (status === "rejected" && resetsAt) clues.retryAt = new Date(resetsAt * 1000);
        return;
      }
      case "assistant":
        return yield* assistant(line);
      case "user":
        return yield* user(line);
      case "result":
        return yield* resultEvents(line, clues);
    }
  }

  return (line) => (line.type === "stream_event" ? streamed(line) : other(line));
}
