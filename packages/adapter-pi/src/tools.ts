import { defineTools } from "@anyagent/core/adapter";
import type { NativeCall } from "./messages.js";

/** The built-in tools that change nothing. */
export const readTools = ["read", "grep", "find", "ls"];

/** The tool that our extension adds for `onQuestion`. */
export const questionTool = "ask_user";

// Pi's other names and inputs are already the common ones.
const sharedCall = defineTools({
  names: { find: "glob", powershell: "bash" },
  editFields: { content: "content", list: "edits", from: "oldText", to: "newText" },
});

/** A server's name as it appears in the names of its tools. */
export const serverKey = (name: string) => name.replace(/\W/g, "_");

export const toolPrefix = (server: string) => `mcp__${serverKey(server)}__`;

export const toolCall = ({ toolCallId, toolName, args }: NativeCall) =>
  sharedCall(toolCallId, toolName, args);
