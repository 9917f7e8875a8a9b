import { type AdapterEvent, defineTools, parseJson, type ToolCall } from "@anyagent/core/adapter";

interface NativeTool {
  args?: ToolCall["input"];
  result?: {
    success?: {
      content?: unknown;
      stdout?: unknown;
      stderr?: unknown;
      message?: unknown;
      diffString?: string;
    };
    permissionDenied?: unknown;
  };
  /** Set in the fallback shape, under the key `function`. */
  name?: string;
  arguments?: string;
}

export interface ToolLine {
  type: "tool_call";
  subtype: "started" | "completed";
  call_id: string;
  /** One key, ending in `ToolCall`, among bookkeeping. */
  tool_call: Record<string, NativeTool>;
}

const toolCall = defineTools({ names: { shell: "bash", semSearch: "grep" } });

function outputOf({ result }: NativeTool): string {
  const { content, stdout, stderr, message } = result?.success ?? {};
  const texts = [content, stdout, stderr, message].filter((text) => typeof text === "string");
  return texts.length > 0 ? texts.join("") : JSON.stringify(result ?? {});
}

/** `started` holds the ids of the calls that have been announced. */
export function* toolEvents(line: ToolLine, started: Set<string>): Generator<AdapterEvent> {
  const [key = "tool", tool = {}] =
    Object.entries(line.tool_call).find(([name]) => /ToolCall$|^function$/.test(name)) ?? [];
  const { call_id: callId } = line;
  const nativeName = tool.name ?? key.replace(/ToolCall$/, "");
  const call = toolCall(callId, nativeName, tool.args ?? parseJson(tool.arguments));
  const { input } = call;
  if (!started.has(callId)) yield { type: "tool-call", ...call };
  started.add(callId);
  if (line.subtype !== "completed") return;
  const success = tool.result?.success;
  // The edit tool also creates files.
  const isNew = success?.diffString?.startsWith("--- /dev/null");
  const kind = nativeName === "delete" ? "deleted" : isNew ? "added" : undefined;
  yield {
    type: "tool-result",
    callId,
    output: outputOf(tool),
    isError: success === undefined,
    denied: tool.result?.permissionDenied !== undefined,
    changes: kind && input.path ? [{ path: input.path, kind }] : undefined,
  };
}
