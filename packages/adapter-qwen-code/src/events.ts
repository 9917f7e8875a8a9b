import { type AdapterEvent, contentText } from "@anyagent/core/adapter";
import { failure, readCodes } from "./failures.js";
import type { Block, Line, ResultLine, SystemLine } from "./messages.js";
import { createdIn, planIn, toolCall } from "./tools.js";

// It never says why the model stopped. After this many tries it takes a cut-off reply for whole.
const mostContinuations = 3;

/** Turns the lines of one turn into events. With `isCommand`, the model may never be asked. */
export function turnParser(isCommand = false): (line: Line) => Generator<AdapterEvent> {
  // The CLI streams its report of a failure as if the model had said it. What follows tells.
  let suspect = "";
  let continuations = 0;
  let heardModel = false;
  let hasSpoken = false;
  let startedInBackground = false;
  const writes = new Set<string>();

  function* release(): Generator<AdapterEvent> {
    if (suspect) yield { type: "text-delta", text: suspect };
    suspect = "";
  }

  function* toolEvents(blocks: Block[], parentCallId?: string): Generator<AdapterEvent> {
    for (const block of blocks) {
      if (block.type === "tool_use") {
        const call = toolCall(block.id, block.name, block.input);
        startedInBackground ||= call.name === "bash" && Boolean(call.input.is_background);
        if (/^(write|edit)$/.test(call.name)) writes.add(call.callId);
        if (!parentCallId) yield* release();
        yield { type: "tool-call", ...call, parentCallId };
        if (!parentCallId) yield* planIn(call);
      } else if (block.type === "tool_result") {
        const { tool_use_id: callId, content, is_error: isError = false } = block;
        const output = contentText(content);
        const changes = writes.delete(callId) ? createdIn(output) : undefined;
        yield { type: "tool-result", callId, output, isError, changes };
      }
    }
  }

  function* system(line: SystemLine): Generator<AdapterEvent> {
    if (line.subtype === "retry") {
      continuations = line.data.preserveText ? continuations + 1 : 0;
      if (continuations > 0) yield { type: "message-end", stopReason: "incomplete" };
      else yield { type: "message-discard" };
    }
    if (line.subtype !== "init") return;
    yield { type: "session", sessionId: line.session_id, model: line.model };
    for (const { name: server, status } of line.mcp_servers ?? []) {
      if (status === "disconnected") yield { type: "mcp-failed", server };
    }
  }

  function* ending(line: ResultLine): Generator<AdapterEvent> {
    for (const { tool_use_id, tool_name, tool_input } of line.permission_denials ?? []) {
      yield { type: "denied", ...toolCall(tool_use_id, tool_name, tool_input) };
    }
    if (line.is_error) {
      const said = failure(line.error?.message ?? line.subtype);
      return yield { type: "failed", ...said, ...readCodes(line.subtype), raw: line };
    }
    if (!heardModel && !isCommand && line.result === "") {
      const message = "a hook stopped the prompt. The CLI does not pass on the hook's words.";
      return yield { type: "failed", reason: "blocked", message, raw: line };
    }
    yield* release();
    yield {
      type: "done",
      // It drops what a continuation repeats, and nothing marks where a message ends.
      text: line.result,
      stopReason: continuations >= mostContinuations ? "incomplete" : undefined,
      stillRunning: startedInBackground,
      raw: line,
    };
  }

  return function* (line) {
    switch (line.type) {
      case "system":
        return yield* system(line);
      case "stream_event": {
        const { type, delta } = line.event;
        if (line.parent_tool_use_id) return;
        if (type === "message_start") {
          continuations = 0;
          // After a subagent's notice the model replies again, and only that reply is the answer.
          if (hasSpoken) yield { type: "message-end", phase: "commentary" };
          hasSpoken = false;
        }
        if (delta?.type === "thinking_delta")
          yield { type: "reasoning-delta", text: delta.thinking };
        if (delta?.type !== "text_delta") return;
        hasSpoken = true;
        yield* release();
        if (/^(\[API Error: |Quota exhausted)/.test(delta.text)) suspect = delta.text;
        else yield { type: "text-delta", text: delta.text };
        return;
      }
      case "assistant":
        heardModel = true;
        return yield* toolEvents(line.message.content, line.parent_tool_use_id ?? undefined);
      case "user":
        if (typeof line.message.content !== "string") yield* toolEvents(line.message.content);
        return;
      case "result":
        return yield* ending(line);
    }
  };
}
