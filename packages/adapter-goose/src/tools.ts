import type { AcpToolCall } from "@anyagent/acp";
import { isRecord, type ToolCall } from "@anyagent/core";

/** The tools that change nothing, so that `onPermission` need not hear of them. */
export const harmlessTools = ["read", "tree", "analyze", "load_skill", "todo__todo_write"];

/** goose's other file tools already have the common names. */
const commonName = (tool: string) => (tool === "shell" ? "bash" : tool);

export function toolCall({ _meta }: AcpToolCall, guess: ToolCall): ToolCall {
  const details = isRecord(_meta?.goose) ? _meta.goose.toolCall : undefined;
  const tool = isRecord(details) ? details.toolName : undefined;
  if (typeof tool !== "string") return guess;
  return { ...guess, name: commonName(tool), nativeName: tool };
}
