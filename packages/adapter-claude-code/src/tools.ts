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

/** Tools that change nothing, beside the reading ones. */
export const harmlessTools = [
  "ToolSearch",
  "TodoWrite",
  "TaskCreate",
  "TaskGet",
  "TaskList",
  "TaskUpdate",
];

/** Calls that nobody is asked about. A subagent's own calls each are. */
export const unaskedTools = new Set([
  ...["Read", "Grep", "Glob", "WebSearch", "Agent", "Task", answerTool],
  ...harmlessTools,
]);

/** Tools whose work would come after the turn has ended, or never. */
export const laterTools = [
  ...["Workflow", "ScheduleWakeup", "Monitor", "CronCreate", "CronDelete", "CronList"],
  ...["SendMessage", "ListAgents"],
];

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
