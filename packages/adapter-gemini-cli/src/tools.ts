import type { AcpToolCall } from "@anyagent/acp";
import { defineTools, type ToolCall } from "@anyagent/core/adapter";

const sharedCall = defineTools({
  names: {
    run_shell_command: "bash",
    read_file: "read",
    write_file: "write",
    replace: "edit",
    grep_search: "grep",
    google_web_search: "webSearch",
    web_fetch: "webFetch",
  },
});

/** Where the history cannot be read, an MCP call's arguments are only in `tool(key: value, …)`. */
function argumentsIn(title: string): Record<string, string> {
  const list = /^[\w.:-]+\((.*)\)$/s.exec(title)?.[1] ?? "";
  const pairs = list.matchAll(/(?:^|, )([\w-]+): (.*?)(?=, [\w-]+: |$)/gs);
  return Object.fromEntries([...pairs].map(([, key, value]) => [key, value]));
}

/** The CLI sends no input, and names the tool only in the call's id: `NAME__ID`. */
export function toolCall(
  { toolCallId: callId, title: given, content }: AcpToolCall,
  guess: ToolCall,
  saved: Record<string, unknown> | undefined,
): ToolCall {
  const title = given ?? "";
  // An id that the CLI made up repeats the name, which may itself hold two underscores.
  const nativeName =
    /^(.+)__\1_\d/.exec(callId)?.[1] ?? /^(.+?)__/.exec(callId)?.[1] ?? guess.nativeName;
  const call = (input: object) => sharedCall(callId, nativeName, input);
  if (nativeName === "run_shell_command")
    return call({ ...saved, command: title || saved?.command });
  if (nativeName.startsWith("mcp_")) return call({ title, ...(saved ?? argumentsIn(title)) });
  const diff = content?.find((part) => part.type === "diff");
  const { path } = guess.input;
  return call({
    ...saved,
    ...(path ? { path } : { title }),
    ...(diff && { content: diff.newText }),
  });
}
