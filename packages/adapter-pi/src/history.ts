import {
  contentText,
  filesIn,
  type HistoryEvent,
  type Host,
  jsonLines,
  lastBranch,
  type SessionInfo,
  sessionsInFiles,
  unescapeCommand,
} from "@anyagent/core/adapter";
import { turnParser } from "./events.js";
import type { Line, Message } from "./messages.js";
import { sessionFolders } from "./settings.js";

// No command lists sessions, and starting Pi on one would add to it, so their files are read.

type Block = Message["content"][number] & {
  thinking?: string;
  id?: string;
  name?: string;
  arguments?: Record<string, unknown>;
};

type SavedMessage = Omit<Message, "content"> & {
  content: Block[];
  toolCallId?: string;
  toolName?: string;
  isError?: boolean;
  /** When it was sent. */
  timestamp?: number;
};

interface Entry {
  type: string;
  id: string;
  parentId?: string | null;
  /** When it was saved. */
  timestamp?: string;
  cwd?: string;
  name?: string;
  message?: SavedMessage;
}

const userText = ({ content }: SavedMessage) => unescapeCommand(contentText(content));

function describe(text: string) {
  const [header, ...entries] = jsonLines<Entry>(text);
  const first = entries.find(({ message }) => message?.role === "user")?.message;
  if (!header?.cwd || !first) return undefined;
  const name = entries.filter(({ type }) => type === "session_info").at(-1)?.name;
  return { id: header.id, cwd: header.cwd, title: name || userText(first) };
}

export async function sessions(host: Host, limit: number): Promise<SessionInfo[]> {
  const [folder = ""] = sessionFolders(host);
  return sessionsInFiles(host, filesIn(host, folder, ".jsonl"), limit, describe);
}

/** The lines that Pi would have printed for a saved message. */
function* linesOf(message: SavedMessage): Generator<Line> {
  const { role, content, toolCallId = "", toolName = "", isError = false } = message;
  if (role === "toolResult")
    yield { type: "tool_execution_end", toolCallId, toolName, isError, result: { content } };
  if (role !== "assistant") return;
  yield { type: "turn_start" };
  for (const { thinking: delta } of content) {
    if (delta)
      yield { type: "message_update", assistantMessageEvent: { type: "thinking_delta", delta } };
  }
  yield { type: "message_end", message };
  for (const { type, id = "", name = "", arguments: args } of content) {
    if (type === "toolCall")
      yield { type: "tool_execution_start", toolCallId: id, toolName: name, args };
  }
}

const abortNotice = /(?:^|\n\n)(?:(?:Command|Operation) aborted|The user gave no answer\.)$/;

/** Whether an entry is what Pi saves for a call that an interrupt has ended. */
function wasCutShort(entries: Entry[], n: number): boolean {
  const { role, isError, content } = entries[n]?.message ?? {};
  if (role !== "toolResult" || !isError || !abortNotice.test(contentText(content))) return false;
  const next = entries.slice(n).find(({ message }) => message && message.role !== role)?.message;
  // Older releases save the stop as an error.
  return (
    !next || next.stopReason === "aborted" || next.errorMessage === "This operation was aborted"
  );
}

function* eventsOf(entries: Entry[]): Generator<HistoryEvent> {
  let parse = turnParser();
  let last: SavedMessage | undefined;
  const ending = () =>
    last?.role === "assistant" && last.stopReason !== "toolUse"
      ? parse({ type: "agent_settled" })
      : [];
  let lastSavedAt = 0;
  for (const [n, { type, message, timestamp = "" }] of entries.entries()) {
    if (type === "compaction") yield { type: "compaction" };
    if (!message || !/^(user|assistant|toolResult)$/.test(message.role)) continue;
    if (wasCutShort(entries, n)) {
      const text = contentText(message.content).replace(abortNotice, "");
      yield { type: "tool-output", callId: message.toolCallId ?? "", text };
    } else if (message.role !== "user") for (const line of linesOf(message)) yield* parse(line);
    else if (last?.role === "toolResult" || (message.timestamp ?? Infinity) < lastSavedAt)
      yield* [
        ...parse({ type: "message_end", message }),
        { type: "steer", text: userText(message) } as const,
      ];
    else {
      yield* [...ending(), { type: "prompt", text: userText(message) } as const];
      parse = turnParser();
    }
    [last, lastSavedAt] = [message, Date.parse(timestamp)];
  }
  yield* ending();
}

export async function history(host: Host, id: string): Promise<HistoryEvent[] | undefined> {
  const files = sessionFolders(host).flatMap((folder) => filesIn(host, folder, ".jsonl"));
  const path = files.find((each) => each.endsWith(`_${id}.jsonl`));
  if (!path) return undefined;
  const entries = await host.readRows<Entry>(path);
  return [
    ...eventsOf(
      lastBranch(
        entries,
        ({ id }) => id,
        ({ parentId }) => parentId,
      ),
    ),
  ];
}
