import { join } from "node:path";
import {
  type AdapterEvent,
  contentText,
  fieldsOf,
  findInFile,
  type Host,
  orUndefined,
  parseJson,
  parsePatch,
  type Settings,
  stringOf,
  type ToolCall,
} from "@anyagent/core/adapter";
import type { HistoryItem } from "./messages.js";
import { codexHome } from "./settings.js";
import { namedCall, patchCall, shellCall } from "./tools.js";

// Codex reports nothing of a call that a rule, a hook or its sandbox stops. Only the thread's
// history file, its rollout, has the call and what the model was told. A thread with no rollout
// is asked for the same items as they come.

const stoppedByGuard =
  /^(?:Script failed\n[\s\S]*Script error:\n)?(?:.*Rejected\(.*(?:approval required by policy|` rejected: )|patch rejected: |[\w ]+ blocked by PreToolUse hook)/;
const stoppedBySandbox =
  /(?:exited with code |"exit_code":)[1-9][\s\S]*(?:Read-only file system|Operation not permitted)/i;

/** Rollouts lie in a folder for each day, and the latest is the likeliest. */
function findRollout(
  host: Host,
  threadId: string,
  folder = join(codexHome(host), "sessions"),
): string | undefined {
  for (const name of host.list(folder).sort().reverse()) {
    if (name.endsWith(`${threadId}.jsonl`)) return join(folder, name);
    const found = /^\d+$/.test(name) && findRollout(host, threadId, join(folder, name));
    if (found) return found;
  }
  return undefined;
}

export function itemsOfLastTurn(host: Host, threadId: string): HistoryItem[] {
  // A folder of other sessions that cannot be read must not fail a turn that has run.
  const path = orUndefined(() => findRollout(host, threadId));
  const turn = findInFile(path ? host.readExcerpts(path, "end") : [], (end) => {
    const start = end.lastIndexOf('"type":"task_started"');
    return start < 0 ? undefined : end.slice(start);
  });
  return (turn?.split("\n") ?? [])
    .filter((line) => line.includes('"call_id"'))
    .map((line) => fieldsOf(fieldsOf(parseJson(line)).payload));
}

/** The command or patch of a script that has just one. */
function soleArgument(script: string): string | undefined {
  const literals = [...script.matchAll(/(?:\bcmd"?\s*:|apply_patch\()\s*("(?:[^"\\]|\\.)*")/g)];
  return literals.length === 1 ? stringOf(parseJson(literals[0]?.[1] ?? "")) : undefined;
}

function callOf(item: HistoryItem): ToolCall {
  const { call_id: callId = "", namespace, name = "", input = "" } = item;
  const fields = fieldsOf(parseJson(item.arguments ?? "{}"));
  if (namespace?.startsWith("mcp__")) return namedCall(callId, `${namespace}__${name}`, fields);
  const text = name === "exec" ? soleArgument(input) : (stringOf(fields.cmd) ?? input);
  if (!text) return namedCall(callId, name, input ? { script: input } : fields);
  const changes = /^(apply_patch|\*\*\* Begin Patch)/.test(text) ? parsePatch(text) : [];
  return changes.length > 0 ? patchCall(callId, changes, changes) : shellCall(callId, text);
}

/** The calls of a turn that were stopped without a question. */
export function* silentDenials(items: HistoryItem[], settings: Settings): Generator<AdapterEvent> {
  const calls = new Map<string | undefined, HistoryItem>();
  for (const item of items) {
    if (item.name) calls.set(item.call_id, item);
    const made = calls.get(item.call_id);
    if (!made || item.output === undefined) continue;
    const output = contentText(item.output);
    if (!stoppedByGuard.test(output) && !(settings.readOnly && stoppedBySandbox.test(output)))
      continue;
    const call = callOf(made);
    yield { type: "denied", ...call };
    if (output.includes("approval required by policy")) {
      yield { type: "approval-missing", guard: ruleFor(call), nativeName: call.nativeName };
    }
  }
}

/** Codex does not say which rule it was. */
export const ruleFor = ({ input, name }: ToolCall) =>
  `Codex's rules for ${JSON.stringify(input.command ?? name)}`;
