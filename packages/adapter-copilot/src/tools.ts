import {
  defineTools,
  type FileChange,
  type PermissionRequest,
  parsePatch,
  type ToolCall,
} from "@anyagent/core/adapter";
import type { Completion } from "./messages.js";

/** Tools that only look. `grep` is called `rg` for some models. */
export const readTools = ["view", "grep", "rg", "glob", "skill"];

export const harmlessTools = [
  ...readTools,
  "read_agent",
  "list_agents",
  "read_bash",
  "list_bash",
  "ask_user",
];

const sharedCall = defineTools({
  names: {
    view: "read",
    create: "write",
    apply_patch: "edit",
    powershell: "bash",
    rg: "grep",
    web_fetch: "webFetch",
    web_search: "webSearch",
  },
  patchFields: { apply_patch: "input" },
  editFields: { content: "file_text", from: "old_str", to: "new_str" },
});

/** Every change that a patch would make, whichever field of the input holds it. */
const patchOf = (call?: ToolCall) =>
  call?.nativeName === "apply_patch" ? parsePatch(Object.values(call.input).join("\n")) : undefined;

export const pathsOf = (call: ToolCall) => patchOf(call)?.map(({ path }) => path);

export function toolCall(callId: string, nativeName: string, args: unknown): PermissionRequest {
  const call = sharedCall(callId, nativeName, args);
  const [path] = pathsOf(call) ?? [];
  if (path) call.input.path = path;
  return call;
}

const changeKinds = new Map<string, FileChange["kind"]>([
  ["create", "added"],
  ["delete", "deleted"],
]);

export function toolResult(
  { success, result, error, shellExecution, fileEdits }: Completion,
  call?: ToolCall,
) {
  return {
    output: error?.message ?? result?.content ?? "",
    // A command that fails still counts as a success.
    isError: !success || Boolean(shellExecution?.exitCode),
    denied: error?.code === "denied",
    // Older releases do not list the files.
    changes:
      fileEdits?.map(({ path, kind }) => ({
        path,
        kind: changeKinds.get(kind) ?? ("modified" as const),
      })) ?? patchOf(call),
  };
}
