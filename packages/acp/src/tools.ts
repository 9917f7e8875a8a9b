import type { ToolCallUpdate } from "@agentclientprotocol/sdk/unstable";
import {
  type AdapterEvent,
  contentText,
  type FileChange,
  isRecord,
  parseJson,
  type ToolCall,
} from "@anyagent/core/adapter";
import type { AcpDialect, AcpToolCall, DescribedCall } from "./dialect.js";
import { filesOf } from "./files.js";

const namesByKind = new Map<unknown, string>([
  ["read", "read"],
  ["edit", "edit"],
  ["delete", "edit"],
  ["move", "edit"],
  ["execute", "bash"],
  ["search", "grep"],
  ["fetch", "webFetch"],
]);

const hasEnded = ({ status }: ToolCallUpdate) => status === "completed" || status === "failed";
const inputOf = ({ rawInput }: ToolCallUpdate) => (isRecord(rawInput) ? rawInput : {});
const hasInput = (call: ToolCallUpdate) => Object.keys(inputOf(call)).length > 0;
const firstString = (...values: unknown[]) => values.find((value) => typeof value === "string");

const shellWord = (word: string) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** A title is for people, and may be no more than the tool's name, so it is never the command. */
function commandIn({ command, cmd }: Record<string, unknown>): string | undefined {
  if (Array.isArray(command)) return command.map(String).map(shellWord).join(" ");
  return firstString(command, cmd);
}

/** Some agents stream a call's input as its content, and may ask about it before any `rawInput`. */
function inputAsText(call: AcpToolCall): { whole?: Record<string, unknown> } | undefined {
  const [part, other] = call.content ?? [];
  if (other || part?.type !== "content" || part.content.type !== "text") return undefined;
  const text = part.content.text.trim();
  if (hasEnded(call) || hasInput(call) || !/^(\{|$)/.test(text)) return undefined;
  const value = text.endsWith("}") && parseJson(text);
  return { whole: isRecord(value) ? value : undefined };
}

function guessCall(call: AcpToolCall): ToolCall {
  const nativeName = call.name ?? call.firstTitle ?? call.kind ?? "unknown";
  const name = namesByKind.get(call.kind) ?? nativeName;
  const input: ToolCall["input"] = { ...inputOf(call) };
  function put(field: "command" | "path", value: string | undefined): void {
    if (value === undefined) delete input[field];
    else input[field] = value;
  }
  if (name === "bash") put("command", commandIn(input));
  if (name === "read" || name === "edit") {
    const diff = call.content?.find((part) => part.type === "diff");
    const given = [input.path, input.file_path, input.filePath];
    put("path", firstString(...given, diff?.path, call.locations?.[0]?.path));
  }
  return { callId: call.toolCallId, name, nativeName, input };
}

function outputOf({ content, rawOutput }: AcpToolCall): string {
  const blocks = content?.flatMap((part) => (part.type === "content" ? [part.content] : []));
  const text = contentText(blocks) || contentText(rawOutput);
  return text || (rawOutput && typeof rawOutput === "object" ? JSON.stringify(rawOutput) : "");
}

/** Core sees for itself whether one edited file is new, which not every diff tells truly. */
function changesOf(call: AcpToolCall, files: FileChange[]): FileChange[] | undefined {
  if (files.length > 1) return files;
  if (call.kind !== "delete") return undefined;
  const path = files[0]?.path ?? guessCall(call).input.path;
  return path === undefined ? [] : [{ path, kind: "deleted" }];
}

type Introduction = "tool_call" | "question";

interface Entry {
  call: AcpToolCall;
  /** Either may come first, and updates may overtake both. */
  introductions: Set<Introduction>;
  reported: "nothing" | "call" | "result";
  /** Kept apart, since the call's output replaces its diffs. */
  files: Map<string, FileChange>;
  bySubagent?: boolean;
}

const pathsOf = ({ files }: Entry) => (files.size > 1 ? [...files.keys()] : undefined);

/** Makes one `tool-call` and one `tool-result` of each call, however its news is split up. */
export class ToolCalls {
  readonly #entries = new Map<string, Entry>();

  constructor(private readonly dialect: AcpDialect) {}

  *update(update: ToolCallUpdate, introduces: boolean): Generator<AdapterEvent> {
    const entry = this.#merge(update, introduces ? "tool_call" : undefined);
    const { call } = entry;
    // A pending call may still be waiting for the model to finish its input.
    const hasBegun = hasEnded(call) || (call.status === "in_progress" && !inputAsText(call));
    if (entry.introductions.size > 0 && (hasInput(call) || hasBegun)) yield* this.#report(entry);
  }

  /** The call that a permission question is about, and the events that must precede it. */
  question(update: ToolCallUpdate, bySubagent: boolean) {
    const entry = this.#merge(update, "question");
    entry.bySubagent = bySubagent;
    const native = entry.call;
    const call = this.#describe(native);
    const events = [...this.#report(entry)];
    return { events, native, call: { paths: pathsOf(entry), ...call } };
  }

  /** Not every agent reports the end of a call that was refused. */
  *refuse(callId: string, output: string): Generator<AdapterEvent> {
    const entry = this.#entries.get(callId);
    if (entry?.reported !== "call") return;
    entry.reported = "result";
    yield { type: "tool-result", callId, output, isError: true, denied: true };
  }

  /** Reports the calls that ended without ever being introduced. */
  *flush(): Generator<AdapterEvent> {
    for (const entry of this.#entries.values())
      if (hasEnded(entry.call)) yield* this.#report(entry);
  }

  #merge(update: ToolCallUpdate, introduction?: Introduction): Entry {
    const { toolCallId } = update;
    let entry = this.#entries.get(toolCallId);
    // A model may use an id again once its call is over.
    const isRepeated = introduction === "question" || entry?.introductions.has("tool_call");
    if (!entry || (introduction && isRepeated && entry.reported === "result")) {
      entry = {
        call: { toolCallId },
        introductions: new Set(),
        reported: "nothing",
        files: new Map(),
      };
      this.#entries.set(toolCallId, entry);
    }
    const known = entry.call;
    const news = Object.fromEntries(Object.entries(update).filter(([, value]) => value != null));
    const wasOvertaken = introduction && entry.introductions.size === 0;
    entry.call = wasOvertaken ? { ...news, ...known } : { ...known, ...news };
    entry.call.rawInput = { ...inputOf(known), ...inputOf(update) };
    if (entry.reported === "nothing")
      entry.call.rawInput = inputAsText(entry.call)?.whole ?? entry.call.rawInput;
    if (wasOvertaken) entry.call.firstTitle = update.title ?? undefined;
    if (introduction) entry.introductions.add(introduction);
    for (const file of filesOf(entry.call)) {
      if (!file.unknown || !entry.files.has(file.path)) entry.files.set(file.path, file);
    }
    return entry;
  }

  #describe(call: AcpToolCall): DescribedCall {
    const guess = guessCall(call);
    return this.dialect.toolCall?.(call, guess) ?? guess;
  }

  *#report(entry: Entry): Generator<AdapterEvent> {
    const { call } = entry;
    if (entry.reported === "nothing") {
      entry.reported = "call";
      const described = { paths: pathsOf(entry), ...this.#describe(call) };
      yield { type: "tool-call", ...(entry.bySubagent && { bySubagent: true }), ...described };
    }
    if (entry.reported === "result" || !hasEnded(call)) return;
    entry.reported = "result";
    // Its output can be large, and the turn long.
    entry.call = { toolCallId: call.toolCallId };
    const guess = {
      output: outputOf(call),
      isError: call.status === "failed",
      changes: changesOf(call, [...entry.files.values()]),
    };
    const result = this.dialect.toolResult?.(call, guess) ?? guess;
    yield { type: "tool-result", callId: call.toolCallId, ...result };
  }
}
