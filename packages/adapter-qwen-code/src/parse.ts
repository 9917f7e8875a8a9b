import { type AdapterEvent, contentText } from "@anyagent/core";
import { failure } from "./failures.js";
import type { Block, Line, ResultLine } from "./lines.js";
import { toolCall } from "./tools.js";

function* toolEvents(blocks: Block[]): Generator<AdapterEvent> {
  for (const block of blocks) {
    if (block.type === "tool_use") {
      yield { type: "tool-call", ...toolCall(block.id, block.name, block.input) };
    } else if (block.type === "tool_result") {
      const { tool_use_id: callId, content, is_error: isError = false } = block;
      yield { type: "tool-result", callId, output: contentText(content), isError };
    }
  }
}

function* ending(line: ResultLine): Generator<AdapterEvent> {
  for (const denial of line.permission_denials ?? []) {
    yield { type: "denied", ...toolCall(denial.tool_use_id, denial.tool_name, denial.tool_input) };
  }
  yield line.is_error
    ? { type: "failed", ...failure(line.error?.message ?? line.subtype), raw: line }
    : { type: "done", text: line.result, raw: line };
}

/** Turns the lines of one turn into events. */
export function turnParser(): (line: Line) => Generator<AdapterEvent> {
  // The CLI streams its report of a failure as if the model had said it. What follows tells.
  let suspect = "";

  function* release(): Generator<AdapterEvent> {
    if (suspect) yield { type: "text-delta", text: suspect };
    suspect = "";
  }

  return function* (line) {
    switch (line.type) {
      case "system":
        if (line.subtype !== "init") return;
        return yield { type: "session", sessionId: line.session_id, model: line.model };
      case "stream_event": {
        const { delta } = line.event;
        if (line.parent_tool_use_id) return;
        if (delta?.type === "thinking_delta")
          yield { type: "reasoning-delta", text: delta.thinking };
        if (delta?.type !== "text_delta") return;
        yield* release();
        if (/^(\[API Error: |Quota exhausted)/.test(delta.text)) suspect = delta.text;
        else yield { type: "text-delta", text: delta.text };
        return;
      }
      case "assistant":
        if (line.message.content.some(({ type }) => type === "tool_use")) yield* release();
        return yield* toolEvents(line.message.content);
      case "user":
        if (typeof line.message.content !== "string") yield* toolEvents(line.message.content);
        return;
      case "result":
        if (!line.is_error) yield* release();
        return yield* ending(line);
    }
  };
}
