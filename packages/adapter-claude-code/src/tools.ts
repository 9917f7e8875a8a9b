import {
  defineTools,
  keepingBom,
  lineEnds,
  type Replacement,
  replaceIn,
  withLineEnds,
  words,
} from "@anyagent/core/adapter";

const linesOf = (text: string) => text.split(/(?<=\n)/);

/** The lines that change get CRLF only if they all had it, as most of the file does. */
function replace(before: string, replacements: Replacement[]): string | undefined {
  const plain = (text: string) => withLineEnds(text, "\n");
  const after = replaceIn(plain(before), replacements, { lineEnd: "\n", takesLineEnd: true });
  if (after === undefined || !before.includes("\r\n")) return after;
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const most = Math.min(old.length, fresh.length);
  const isKept = (at: number) => plain(old.at(at) ?? "") === fresh.at(at);
  let [head, tail] = [0, 0];
  while (head < most && isKept(head)) head++;
  while (head + tail < most && isKept(-1 - tail)) tail++;
  const middle = (lines: string[]) => lines.slice(head, lines.length - tail);
  const [removed, added] = [middle(old).join(""), middle(fresh)];
  const model = removed.includes("\n") ? removed : (old[head - 1] ?? old[head] ?? "");
  const end = /(?<!\r)\n/.test(model) ? "\n" : lineEnds.most(before);
  // Lines in between keep their own ends, and which those are is up to Claude's own diff.
  const keepsSome = () =>
    new Set([...linesOf(plain(removed)), ...added]).size < linesOf(removed).length + added.length;
  if (withLineEnds(removed, end) !== removed && keepsSome()) return undefined;
  const changed = withLineEnds(added.join(""), end);
  return [...old.slice(0, head), changed, ...old.slice(old.length - tail)].join("");
}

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
  editRules: {
    write: keepingBom,
    replace,
  },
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

/** Claude keeps the start of a long output, or both ends if the command failed. */
export const outputCuts = [
  /\n\.\.\.\n(?=<\/persisted-output>)/,
  /\n+\.\.\. \[\d+ (characters|lines) truncated\] \.\.\.\n*/g,
];
