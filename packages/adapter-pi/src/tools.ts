import type { ToolCall } from "@anyagent/core";
import type { NativeCall } from "./lines.js";

/** The built-in tools that change nothing. */
export const readTools = ["read", "grep", "find", "ls"];

// Pi's other names and inputs are already the common ones.
const names = new Map([
  ["find", "glob"],
  ["powershell", "bash"],
]);

/** A server's name as it appears in the names of its tools. */
export const serverKey = (name: string) => name.replace(/\W/g, "_");

export const toolPrefix = (server: string) => `mcp__${serverKey(server)}__`;

export function toolCall({ toolCallId, toolName, args }: NativeCall): ToolCall {
  const name = names.get(toolName) ?? toolName;
  return { callId: toolCallId, name, nativeName: toolName, input: args ?? {} };
}
