import {
  type AdapterEvent,
  defineTools,
  type FileChange,
  isRecord,
  keepingBom,
  lineEnds,
  planEvent,
  replaceIn,
  type Settings,
  type ToolCall,
  withLineEnds,
  words,
} from "@anyagent/core/adapter";

/** One CRLF in a file makes Qwen Code end every line so. */
const inStyleOf = (before: string, text: string) =>
  lineEnds.any(before) === "\r\n" ? withLineEnds(text, "\r\n") : text;

const sharedCall = defineTools({
  names: {
    run_shell_command: "bash",
    read_file: "read",
    write_file: "write",
    notebook_edit: "edit",
    grep_search: "grep",
    web_search: "webSearch",
    web_fetch: "webFetch",
  },
  pathFields: ["file_path", "notebook_path"],
  editFields: { content: "content", from: "old_string", to: "new_string", all: "replace_all" },
  editRules: {
    write: (before, content) => keepingBom(before, inStyleOf(before ?? "", content)),
    replace(before, replacements) {
      const after = replaceIn(withLineEnds(before, "\n"), replacements, { takesLineEnd: true });
      return after && inStyleOf(before, after);
    },
  },
});

const readTools = words("read_file grep_search glob list_directory zoom_image");

/** Each name by which a hook's matcher may know one of them. */
export const readToolAliases = [
  ...readTools,
  ...words("Read ReadFile Grep Glob FindFiles ListFiles ZoomImage"),
];

/** These wait for a person, or start a turn that nobody asked for. */
const unattendedTools = words(
  "ask_user_question enter_plan_mode exit_plan_mode monitor cron_create loop_wakeup",
);

/** Agents of their own, whose definitions may choose another approval mode. */
const delegatingTools = words("agent workflow create_sub_session team_create send_message");

export const changingTools = words(
  `run_shell_command exec write_file edit notebook_edit save_memory image_gen artifact
   enter_worktree exit_worktree`,
);

const otherTools = words(
  `skill todo_write web_fetch web_search lsp cron_list cron_delete list_agents task_stop
   task_create task_update task_list team_delete team_plan_approval request_shutdown tool_call
   tool_search read_mcp_resource record_artifact record_source report_findings get_goal
   update_goal propose_goal display_image`,
);

export const questionTool = "ask_user_question";

/** The tools that change nothing, and that even a restricted run may ask for. */
const talkingTools = ({ questions, todos }: Settings) => [
  ...(questions ? [questionTool] : []),
  ...(todos ? ["todo_write"] : []),
];

/** The todo list that a call sets, if it is that call. */
export function planIn({ nativeName, input: { todos } }: ToolCall): AdapterEvent[] {
  if (nativeName !== "todo_write" || !Array.isArray(todos)) return [];
  return [
    planEvent(
      todos.map(({ content, status }: { content: string; status: string }) => ({
        text: content,
        status,
      })),
    ),
  ];
}

/** Qwen Code has no allow list that covers every tool, so each is named. */
export function excludedTools(settings: Settings): string[] {
  const { access, onlyMcpTools, supervised } = settings;
  return [
    ...unattendedTools,
    ...(supervised ? delegatingTools : []),
    ...(access !== "full" ? [...changingTools, ...otherTools] : []),
    ...(onlyMcpTools ? readTools : []),
  ].filter((name) => !talkingTools(settings).includes(name));
}

/** The tools on offer that break the run's promise, such as those that a later release adds. */
export function strayTools(all: string[], settings: Settings): string[] {
  const { readOnly, onlyMcpTools } = settings;
  const offered = all.filter((name) => !talkingTools(settings).includes(name));
  if (readOnly) return offered.filter((name) => !readTools.includes(name));
  return onlyMcpTools ? offered.filter((name) => !name.startsWith("mcp__")) : [];
}

const creation =
  /^(?:Successfully created and wrote to new file: (.+)\.|Created new file: (.+) with provided content\.)/;

/** Qwen Code looks for the file before it writes, and says if it found none. */
export function createdIn(output: string): FileChange[] | undefined {
  const path = creation.exec(output)?.slice(1).find(Boolean);
  return path ? [{ path, kind: "added" }] : undefined;
}

export function toolCall(callId: string, nativeName: string, input: ToolCall["input"]): ToolCall {
  // Tools that are not declared to the model are called through this one.
  return nativeName === "tool_call" && typeof input.name === "string" && isRecord(input.arguments)
    ? toolCall(callId, input.name, input.arguments)
    : sharedCall(callId, nativeName, input);
}

/** The CLI keeps both ends of a long output, after it has dropped what is past its limit. */
export const outputCuts = [
  /\n\[\.\.\. truncated for (Headless transport|saved session preview)[^\n]*\]\n/,
  /\n\n\[Output exceeded the maximum captured size [^\n]*\]\n?/,
];
