import type { AcpDialect, AcpToolCall } from "@anyagent/acp";
import {
  defineTools,
  isRecord,
  type PermissionRequest,
  parsePatch,
  type ToolCall,
  type ToolName,
  valueAt,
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
});

const commandLine = (entry: unknown) =>
  isRecord(entry) ? [entry.command, entry.args ?? []].flat().join(" ") : String(entry);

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
  if (!isWrite) return shared;
  const { path, new_text: after } = input;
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
  if (!Object.hasOwn(names, nameOf(call)) || outcomes.length === 0) return guess;
  const texts = outcomes.flatMap(({ result, error }) => [result, error]);
  return {
    output: texts.filter((text) => typeof text === "string" && text !== "").join("\n"),
    isError: guess.isError || outcomes.some(({ success, error }) => success === false || error),
    changes:
      nameOf(call) === "apply_patch"
        ? parsePatch(String(valueAt(call.rawInput, "input")))
        : undefined,
  };
};
