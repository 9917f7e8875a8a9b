import type { AcpToolCall } from "@anyagent/acp";
import {
  defineTools,
  isRecord,
  lineEnds,
  parseJson,
  replaceIn,
  type ToolCall,
  withLineEnds,
} from "@anyagent/core/adapter";

export const sharedCall = defineTools({
  names: {
    run_shell_command: "bash",
    read_file: "read",
    write_file: "write",
    replace: "edit",
    grep_search: "grep",
    google_web_search: "webSearch",
    web_fetch: "webFetch",
  },
  pathFields: ["path", "file_path"],
  editFields: { content: "content", from: "old_string", to: "new_string", all: "allow_multiple" },
  editRules: {
    // One CRLF in a file makes the CLI end every line so. The diffs that it sends have only LF.
    write: (before, content) =>
      before?.includes("\r\n") ? withLineEnds(content, "\r\n") : content,
    replace(before, replacements) {
      const after = replaceIn(before, replacements, { lineEnd: lineEnds.any(before) });
      return after && withLineEnds(after, lineEnds.any(before));
    },
  },
});

/** Where the history cannot be read, an MCP call's arguments are only in `tool(key: value, …)`. */
function argumentsIn(title: string): Record<string, string> {
  const list = /^[\w.:-]+\((.*)\)$/s.exec(title)?.[1] ?? "";
  const pairs = list.matchAll(/(?:^|, )([\w-]+): (.*?)(?=, [\w-]+: |$)/gs);
  return Object.fromEntries([...pairs].map(([, key, value]) => [key, value]));
}

/** Before 0.72.0, an MCP call's arguments come as its content: JSON, or a note if they are long. */
function contentText({ content }: AcpToolCall): string {
  const [first] = content ?? [];
  return first?.type === "content" && first.content.type === "text" ? first.content.text : "";
}

export const hidesArguments = (call: AcpToolCall) =>
  contentText(call).startsWith("[Payload omitted due to length");

/** The CLI sends no input, and names the tool only in the call's id: `NAME__ID`. */
export function toolCall(
  native: AcpToolCall,
  guess: ToolCall,
  saved: Record<string, unknown> | undefined,
): ToolCall {
  const { toolCallId: callId, title: given, content } = native;
  const title = given ?? "";
  // An id that the CLI made up repeats the name, which may itself hold two underscores.
  const nativeName =
    /^(.+)__\1_\d/.exec(callId)?.[1] ?? /^(.+?)__/.exec(callId)?.[1] ?? guess.nativeName;
  const call = (input: object) => sharedCall(callId, nativeName, input);
  if (nativeName === "run_shell_command")
    return call({ ...saved, command: title || saved?.command });
  if (nativeName.startsWith("mcp_")) {
    const shown = parseJson(contentText(native));
    return call({ title, ...(saved ?? (isRecord(shown) ? shown : argumentsIn(title))) });
  }
  const diff = content?.find((part) => part.type === "diff");
  const { path } = guess.input;
  return call({
    ...saved,
    ...(path ? { path } : { title }),
    ...(diff && { content: diff.newText }),
  });
}

/** Whether a result says that the call was refused. */
export const isRefusal = (output: string, isError: boolean) =>
  (isError && /^Tool execution for ".*" denied by policy/.test(output)) ||
  output === "Blocked: command substitution detected in shell command.";
