import { defineTools, words } from "@anyagent/core/adapter";

export const toolCall = defineTools({
  names: {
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
  },
  pathFields: ["file_path", "notebook_path"],
  editFields: { content: "content", from: "old_string", to: "new_string", all: "replace_all" },
});

/** The tool through which Claude gives a structured answer. */
export const answerTool = "StructuredOutput";

export const questionTool = "AskUserQuestion";

/** Tools that change nothing, beside the reading ones. */
export const harmlessTools = words(
  "AskUserQuestion ToolSearch TodoWrite TaskCreate TaskGet TaskList TaskUpdate",
);

/** Calls that nobody is asked about. A subagent's own calls each are. */
export const unaskedTools = [
  ...words("Read Grep Glob WebSearch Agent Task"),
  answerTool,
  ...harmlessTools,
];

/** Tools whose work would come after the turn has ended, or never. */
export const laterTools = words(
  "Workflow ScheduleWakeup Monitor CronCreate CronDelete CronList SendMessage ListAgents",
);
