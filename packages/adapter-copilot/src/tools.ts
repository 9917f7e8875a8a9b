import { type FileChange, isRecord, type ToolCall, type ToolName } from "@anyagent/core";

const names = new Map<string, ToolName>([
  ["view", "read"],
  ["create", "write"],
  ["apply_patch", "edit"],
  ["powershell", "bash"],
  ["rg", "grep"],
  ["web_fetch", "webFetch"],
  ["web_search", "webSearch"],
]);

const patchedFile = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/m;

export function toolCall(callId: string, nativeName: string, args: unknown): ToolCall {
  // The input of `apply_patch` is the bare patch.
  const input: ToolCall["input"] = isRecord(args) ? { ...args } : args ? { input: args } : {};
  if (nativeName === "apply_patch") {
    input.path = patchedFile.exec(Object.values(input).join("\n"))?.[1]?.trim();
  }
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
