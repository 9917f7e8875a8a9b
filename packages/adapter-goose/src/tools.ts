import type { AcpToolCall } from "@anyagent/acp";
import {
  type AdapterEvent,
  defineTools,
  type FileChange,
  planEvent,
  stringOf,
  type ToolCall,
  valueAt,
} from "@anyagent/core/adapter";

/** The tools that change nothing, so that `onPermission` need not hear of them. */
export const harmlessTools = ["read", "tree", "analyze", "load_skill", "todo__todo_write"];

export const sharedCall = defineTools({
  names: { shell: "bash" },
  editFields: { content: "content", from: "before", to: "after" },
});

const statuses: Record<string, string> = { " ": "pending", x: "completed", X: "completed" };

/** The todo list that a call sets, if it is that call. Any other mark in a box means work under way. */
export function planIn({ nativeName, input }: ToolCall): AdapterEvent[] {
  if (nativeName !== "todo__todo_write") return [];
  const boxes = String(input.content).matchAll(/^[ \t]*(?:[-*+]|\d+\.) \[(.)\] (.*\S)/gm);
  return [
    planEvent(
      [...boxes].map(([, mark = "", text = ""]) => ({
        text,
        status: statuses[mark] ?? "in_progress",
      })),
    ),
  ];
}

/** goose looks for the file before it writes, and says what it found. */
export function changesIn(output: string): FileChange[] | undefined {
  const [, verb, path] = /^(Created|Wrote) (.+) \(\d+ lines\)$/s.exec(output) ?? [];
  return path ? [{ path, kind: verb === "Created" ? "added" : "modified" }] : undefined;
}

export function toolCall({ _meta }: AcpToolCall, guess: ToolCall): ToolCall {
  const tool = stringOf(valueAt(_meta, "goose", "toolCall", "toolName"));
  return tool === undefined ? guess : sharedCall(guess.callId, tool, guess.input);
}

/** goose keeps the end of a long output, and says so after it. */
export const outputCuts = [/^(?=.*\n\[Output exceeded \d+ (line|byte) limit )/s];
