import {
  defineTools,
  type FileChange,
  lineEnds,
  type PermissionRequest,
  parsePatch,
  replaceIn,
  type ToolCall,
  withLineEnds,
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
  editRules: {
    replace: (before, replacements) =>
      replaceIn(before, replacements, { lineEnd: lineEnds.most(before), takesLineEnd: true }),
    add: (content) => (content === "\n" ? "" : content),
    patch(before, hunks) {
      const after = replaceIn(withLineEnds(before, "\n"), hunks)?.replace(/\n\n$/, "\n");
      return after && withLineEnds(after, lineEnds.most(before));
    },
  },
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

/** Copilot refuses to create a file that exists, but moves one over any other. */
function createdBy(call?: PermissionRequest): FileChange[] | undefined {
  const added = call?.edits?.filter((edit) => "after" in edit && edit.after !== null);
  return added?.map(({ path }) => ({ path, kind: "added" }));
}

/** What Copilot puts in front of the caller's reason for a denial. */
const beforeReason = /^.*?The user provided the following feedback: /;

export function toolResult(
  { success, result, error, shellExecution }: Completion,
  call?: PermissionRequest,
) {
  return {
    output: error?.message?.replace(beforeReason, "") ?? result?.content ?? "",
    // A command that fails still counts as a success.
    isError: !success || Boolean(shellExecution?.exitCode),
    denied: error?.code === "denied",
    changes: createdBy(call),
  };
}

/** Copilot keeps the start of a long output, and says so before it. */
export const outputCuts = [/\n(?=<[^\n]*>$)(?<=^Output too large to read at once .*)/s];
