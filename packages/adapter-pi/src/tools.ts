import { defineTools, type Replacement, replaceIn, withLineEnds } from "@anyagent/core/adapter";
import type { NativeCall } from "./messages.js";

/** The built-in tools that change nothing. */
export const readTools = ["read", "grep", "find", "ls"];

/** The tool that our extension adds for `onQuestion`. */
export const questionTool = "ask_user";

/** Pi finds every edit in the text as it was, so they are made from the last to the first. */
function replace(before: string, replacements: Replacement[]): string | undefined {
  const plain = withLineEnds(before, "\n");
  const placeOf = ({ from }: Replacement) => plain.indexOf(withLineEnds(from, "\n"));
  if (replacements.some((each) => placeOf(each) < 0)) return undefined;
  const lastFirst = [...replacements].sort((a, b) => placeOf(b) - placeOf(a));
  return replaceIn(before, lastFirst, { lineEnd: "nearest" });
}

// Pi's other names and inputs are already the common ones.
const sharedCall = defineTools({
  names: { find: "glob", powershell: "bash" },
  editFields: { content: "content", list: "edits", from: "oldText", to: "newText" },
  editRules: { replace },
});

/** A server's name as it appears in the names of its tools. */
export const serverKey = (name: string) => name.replace(/\W/g, "_");

export const toolPrefix = (server: string) => `mcp__${serverKey(server)}__`;

export const toolCall = ({ toolCallId, toolName, args }: NativeCall) =>
  sharedCall(toolCallId, toolName, args);

/** Pi keeps the end of a long output, and says so after it. */
export const outputCuts = [/^(?=.*\n\n\[Showing (lines|last) [^\n]* Full output: )/s];
