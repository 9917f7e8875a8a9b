import type { AcpDialect, AcpToolCall } from "@anyagent/acp";
import {
  defineTools,
  type FileEdit,
  isRecord,
  lineEnds,
  type PermissionRequest,
  parseJson,
  replaceIn,
  stringOf,
  type ToolCall,
  type ToolName,
  valueAt,
  withLineEnds,
} from "@anyagent/core/adapter";

export const readTools = ["read_files", "search_codebase", "skills"];
export const workTools = [
  "run_commands",
  "editor",
  "apply_patch",
  "fetch_web_content",
  "web_search",
  "ask_question",
];

export const subagentTools = ["spawn_agent", "ux_verifier"];

/** A subagent's calls run without a question. */
export const isSubagent = (name: string) =>
  subagentTools.includes(name) || name.startsWith("subagent_");

/** A title is the tool's name, then a colon and a summary of its input. */
export const nameOf = ({ title }: Pick<AcpToolCall, "title">) => title?.split(":")[0] ?? "unknown";

const names: Record<string, ToolName> = {
  run_commands: "bash",
  read_files: "read",
  search_codebase: "grep",
  editor: "edit",
  apply_patch: "edit",
  fetch_web_content: "webFetch",
  web_search: "webSearch",
};

const sharedCall = defineTools({
  names,
  patchFields: { apply_patch: "input" },
  editFields: { from: "old_text", to: "new_text" },
  editRules: {
    add: (content) => content.replace(/\n$/, ""),
    replace(before, replacements) {
      const styled = (text: string) => withLineEnds(text, lineEnds.any(before));
      return replaceIn(
        before,
        replacements.map(({ from, to }) => ({ from: styled(from), to: styled(to) })),
      );
    },
    patch(before, hunks) {
      // It has its own idea of where a hunk with no context goes.
      if (hunks.some(({ from }) => from === "")) return undefined;
      const after = replaceIn(withLineEnds(before, "\n"), hunks);
      return after && withLineEnds(after, lineEnds.any(before));
    },
  },
});

const commandLine = (entry: unknown) =>
  isRecord(entry) ? [entry.command, entry.args ?? []].flat().join(" ") : String(entry);

const insertion = (path: string, line: number, text: string): FileEdit => ({
  path,
  replacements: [{ from: "", to: text }],
  apply(before) {
    if (before === null) return undefined;
    const lines = before.split(/\r?\n/);
    lines.splice(line - 1, 0, text);
    return withLineEnds(lines.join("\n"), lineEnds.any(before));
  },
});

export function toolCall(
  call: AcpToolCall,
  { callId, input: guess }: Pick<ToolCall, "callId" | "input">,
): PermissionRequest {
  const nativeName = nameOf(call);
  const input = { ...guess };
  // One call may hold several commands or files.
  if (nativeName === "run_commands" && input.commands !== undefined) {
    input.command = [input.commands].flat().map(commandLine).join("\n");
  }
  if (nativeName === "read_files") {
    const [file] = [input.files].flat();
    const path = isRecord(file) ? file.path : file;
    if (typeof path === "string") input.path = path;
  }
  const isWrite = nativeName === "editor" && input.old_text == null && input.insert_line == null;
  const shared = sharedCall(callId, nativeName, input);
  const { path, new_text: after, insert_line: line } = input;
  if (path && typeof after === "string" && typeof line === "number")
    return { ...shared, edits: [insertion(path, line, after)] };
  if (!isWrite) return shared;
  return {
    ...shared,
    name: "write",
    ...(path && typeof after === "string" && { edits: [{ path, after }] }),
  };
}

const blocked =
  /^(\{\s*"error": ?")?Tool \S+ (was blocked by a runtime hook|is disabled by policy)/;

export const toolResult: NonNullable<AcpDialect["toolResult"]> = (call, guess) => {
  if (guess.isError && blocked.test(guess.output)) return { ...guess, denied: true };
  // A built-in tool completes even when it fails, with one outcome for each command or file.
  const outcomes = [call.rawOutput].flat().filter(isRecord);
  const error = guess.isError && stringOf(valueAt(parseJson(guess.output), "error"));
  if (error) return { ...guess, output: error };
  if (!Object.hasOwn(names, nameOf(call)) || outcomes.length === 0) return guess;
  const texts = outcomes.flatMap(({ result, error }) => [result, error]);
  return {
    output: texts.filter((text) => typeof text === "string" && text !== "").join("\n"),
    isError: guess.isError || outcomes.some(({ success, error }) => success === false || error),
  };
};

/** Cline keeps both ends of a long output. */
export const outputCuts = [/\n\[\.\.\. output truncated: \d+ chars total\. [^\n]*\]\n/g];
