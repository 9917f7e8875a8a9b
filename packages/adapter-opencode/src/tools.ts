import {
  type FileChange,
  isRecord,
  type PermissionRequest,
  patchPaths,
  type ToolCall,
  type ToolName,
} from "@anyagent/core";
import { type ToolPart, withheldMessage } from "./plugin.js";

const names = new Map<string, ToolName>([
  ["apply_patch", "edit"],
  ["webfetch", "webFetch"],
  ["websearch", "webSearch"],
]);

/** Tools that change nothing. A subagent's own calls are each asked about. */
export const harmlessTools = ["read", "glob", "grep", "skill", "task", "todowrite", "invalid"];

/** Each of these waits for a person, whom ACP never asks. */
export const dialogTools = ["question", "suggest", "plan_exit"];

/** What the names of an MCP server's tools start with. */
export const toolPrefix = (server: string) => `${server.replace(/[^\w-]/g, "_")}_`;

const patchedPaths = (tool: string, { patchText }: ToolCall["input"]) =>
  tool === "apply_patch" ? patchPaths(String(patchText)) : [];

export function toolCall(callId: string, nativeName: string, input: ToolCall["input"]): ToolCall {
  const path = patchedPaths(nativeName, input)[0] ?? input.filePath;
  return {
    callId,
    name: names.get(nativeName) ?? nativeName,
    nativeName,
    input: typeof path === "string" ? { ...input, path } : input,
  };
}

export const withPaths = (call: ToolCall): PermissionRequest => ({
  ...call,
  paths: patchedPaths(call.nativeName, call.input),
});

function patchChanges(file: unknown): FileChange[] {
  if (!isRecord(file) || typeof file.filePath !== "string") return [];
  const { filePath: path, movePath, type } = file;
  if (type === "add") return [{ path, kind: "added" }];
  if (type === "delete") return [{ path, kind: "deleted" }];
  if (typeof movePath !== "string") return [{ path, kind: "modified" }];
  return [
    { path, kind: "deleted" },
    { path: movePath, kind: "added" },
  ];
}

function changesOf(tool: string, { files, filepath, exists }: Record<string, unknown>) {
  if (tool === "apply_patch" && Array.isArray(files)) return files.flatMap(patchChanges);
  if (tool !== "write" || typeof filepath !== "string") return undefined;
  return [{ path: filepath, kind: exists ? "modified" : "added" } satisfies FileChange];
}

const refusal =
  /^(Model tried to call unavailable tool|The user (has specified a rule|rejected permission))/;

export function toolResult(tool: string, state: Omit<ToolPart["state"], "input" | "status">) {
  const metadata = isRecord(state.metadata) ? state.metadata : {};
  // A failing command, and a call that made no sense, both count as completed.
  const hasFailed = tool === "invalid" || (tool === "bash" && Boolean(metadata.exit));
  return {
    output: state.error ?? state.output ?? "",
    isError: state.error !== undefined || hasFailed,
    denied: state.error === withheldMessage || refusal.test(state.error ?? ""),
    changes: changesOf(tool, metadata),
  };
}
