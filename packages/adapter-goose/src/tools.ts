import type { AcpToolCall } from "@anyagent/acp";
import { defineTools, stringOf, type ToolCall, valueAt } from "@anyagent/core/adapter";

/** The tools that change nothing, so that `onPermission` need not hear of them. */
export const harmlessTools = ["read", "tree", "analyze", "load_skill", "todo__todo_write"];

const sharedCall = defineTools({ names: { shell: "bash" } });

export function toolCall({ _meta }: AcpToolCall, guess: ToolCall): ToolCall {
  const tool = stringOf(valueAt(_meta, "goose", "toolCall", "toolName"));
  return tool === undefined ? guess : sharedCall(guess.callId, tool, guess.input);
}
