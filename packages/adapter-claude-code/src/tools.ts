import type { ToolCall, ToolName } from "@anyagent/core";
import type { Input } from "./lines.js";

const names = new Map<string, ToolName>(
  Object.entries({
    Bash: "bash",
    PowerShell: "bash",
    Read: "read",
    Write: "write",
    Edit: "edit",
    NotebookEdit: "edit",
    Grep: "grep",
    Glob: "glob",
    WebSearch: "webSearch",
    WebFetch: "webFetch",
  }),
);

/** The tool through which Claude gives a structured answer. */
export const answerTool = "StructuredOutput";

/** Tools that change nothing. A subagent's own calls are each asked about. */
export const harmlessTools = new Set([
  ...["Read", "Grep", "Glob", "WebSearch", "ToolSearch", "Agent", "Task", "TodoWrite"],
  ...["TaskCreate", "TaskGet", "TaskList", "TaskUpdate", answerTool],
]);

export function toolCall(callId: string, nativeName: string, input: Input): ToolCall {
  const name = names.get(nativeName);
  const path = name && (input.file_path ?? input.notebook_path);
  return {
    callId,
    name: name ?? nativeName,
    nativeName,
    input: typeof path === "string" ? { ...input, path } : input,
  };
}
