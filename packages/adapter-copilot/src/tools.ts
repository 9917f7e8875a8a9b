import {
  type FileChange,
  isRecord,
  patchPaths,
  type ToolCall,
  type ToolName,
} from "@anyagent/core";

/** Tools that only look. `grep` is called `rg` for some models. */
export const readTools = ["view", "grep", "rg", "glob", "skill"];

export const harmlessTools = [...readTools, "read_agent", "list_agents", "read_bash", "list_bash"];

const names = new Map<string, ToolName>([
  ["view", "read"],
  ["create", "write"],
  ["apply_patch", "edit"],
  ["powershell", "bash"],
  ["rg", "grep"],
  ["web_fetch", "webFetch"],
  ["web_search", "webSearch"],
]);

/** Every file that a patch would change. */
export const pathsOf = ({ nativeName, input }: Pick<ToolCall, "nativeName" | "input">) =>
  nativeName === "apply_patch" ? patchPaths(Object.values(input).join("\n")) : undefined;

export function toolCall(callId: string, nativeName: string, args: unknown): ToolCall {
  // The input of `apply_patch` is the bare patch.
  const input: ToolCall["input"] = isRecord(args) ? { ...args } : args ? { input: args } : {};
  const [path] = pathsOf({ nativeName, input }) ?? [];
  if (path) input.path = path;
  return { callId, name: names.get(nativeName) ?? nativeName, nativeName, input };
}

export interface Completion {
  toolCallId: string;
  success: boolean;
  result?: { content?: string };
  error?: { message?: string; code?: string };
  shellExecution?: { exitCode?: number };
  fileEdits?: { path: string; kind: string }[];
}

const changeKinds = new Map<string, FileChange["kind"]>([
  ["create", "added"],
  ["delete", "deleted"],
]);

export function toolResult({ success, result, error, shellExecution, fileEdits }: Completion) {
  return {
    output: error?.message ?? result?.content ?? "",
    // A command that fails still counts as a success.
    isError: !success || Boolean(shellExecution?.exitCode),
    denied: error?.code === "denied",
    changes: fileEdits?.map(({ path, kind }) => ({
      path,
      kind: changeKinds.get(kind) ?? ("modified" as const),
    })),
  };
}
