import { withoutPlainPrefix } from "@anyagent/acp";
import {
  contentText,
  filesIn,
  type HistoryEvent,
  type Host,
  jsonLines,
  type SessionInfo,
  sessionsInFiles,
} from "@anyagent/core/adapter";
import { chatFolders, commandFailed, History, type SavedCall, screenText } from "./session.js";
import { sharedCall } from "./tools.js";

// The CLI's own list can ask the model for a title, and loading a session writes to it, so files are read.

interface Message {
  id: string;
  type: string;
  content?: unknown;
  thoughts?: { description: string }[];
  toolCalls?: SavedCall[];
}

type Fields = { sessionId?: string; kind?: string; summary?: string; messages?: Message[] };

/** A session's file is a log of changes: to its fields, to one message, or back to a message. */
function replay(text: string) {
  const fields: Fields = {};
  let messages = new Map<string, Message>();
  for (const row of jsonLines<Message & Fields & { $set?: Fields; $rewindTo?: string }>(text)) {
    if (row.id) messages.set(row.id, row);
    else Object.assign(fields, row.$set ?? row);
    const replaced = (row.$set ?? row).messages;
    if (replaced) messages = new Map(replaced.map((message) => [message.id, message]));
    const place = row.$rewindTo ? [...messages.keys()].indexOf(row.$rewindTo) : -1;
    if (place >= 0) messages = new Map([...messages].slice(0, place));
  }
  return { ...fields, messages: [...messages.values()] };
}

function promptIn({ type, content }: Message): string {
  const text = type === "user" ? contentText(content) : "";
  return /^<(session|hook)_context>/.test(text) ? "" : withoutPlainPrefix(text);
}

export async function sessions(host: Host, limit: number): Promise<SessionInfo[]> {
  const paths = chatFolders(host).flatMap(({ chats }) => filesIn(host, chats, ".jsonl"));
  return sessionsInFiles(host, paths, limit, (text) => {
    const { sessionId: id, kind, summary, messages } = replay(text);
    if (!id || kind === "subagent" || !messages.some(({ type }) => type === "gemini"))
      return undefined;
    return { id, cwd: host.cwd, title: summary ?? messages.map(promptIn).find(Boolean) ?? "" };
  });
}

function* callEvents(call: SavedCall): Generator<HistoryEvent> {
  const { id: callId, name = "unknown", args, status, result } = call;
  yield { type: "tool-call", ...sharedCall(callId, name, args) };
  const response = result?.[0]?.functionResponse?.response;
  if (!response) return;
  const isCommand = name === "run_shell_command";
  const output = (isCommand && screenText(call)) || String(response.error ?? response.output ?? "");
  const isError = status !== "success" || (isCommand && commandFailed(call, screenText(call)));
  yield { type: "tool-result", callId, output, isError };
}

function* eventsOf(all: Message[]): Generator<HistoryEvent> {
  const messages = all.filter((message) => message.type === "gemini" || promptIn(message));
  for (const [n, message] of messages.entries()) {
    const { type, content, thoughts = [], toolCalls = [] } = message;
    if (type === "user") {
      yield { type: "prompt", text: promptIn(message) };
      continue;
    }
    for (const { description: text } of thoughts) yield { type: "reasoning-delta", text };
    yield { type: "text-delta", text: contentText(content) };
    for (const call of toolCalls) yield* callEvents(call);
    if (toolCalls.length === 0 && messages[n + 1]?.type !== "gemini") yield { type: "done" };
  }
}

export async function history(host: Host, id: string): Promise<HistoryEvent[] | undefined> {
  const { sessionId, messages } = replay(new History(host, id).text ?? "");
  return sessionId === id ? [...eventsOf(messages)] : undefined;
}
