import { withoutPlainPrefix } from "@anyagent/acp";
import {
  contentText,
  filesIn,
  type HistoryEvent,
  type Host,
  jsonLines,
  plainDenial,
  type SessionInfo,
  sessionsInFiles,
  stringOf,
} from "@anyagent/core/adapter";
import {
  chatFolders,
  commandFailed,
  commandOutput,
  History,
  type SavedCall,
  type SavedResult,
  screenText,
  toldOf,
} from "./session.js";
import { isRefusal, sharedCall } from "./tools.js";

// The CLI's own list can ask the model for a title, and loading a session writes to it, so files are read.

interface Message {
  id: string;
  type: string;
  content?: unknown;
  thoughts?: { description: string }[];
  toolCalls?: SavedCall[];
  /** Not on a reply that the CLI wrote itself. */
  model?: string;
  forgotten?: boolean;
}

type Fields = { sessionId?: string; kind?: string; summary?: string; messages?: Message[] };
type Row = Message & Fields & { $set?: Fields; $rewindTo?: string };

const isAnswer = ({ type, toolCalls }: Message) => type === "gemini" && !toolCalls?.length;

const keyOf = (holder: Message, call: SavedCall) => `${holder.id} ${call.id}`;

/** Moves each call to the reply that made it, whose id `madeIn` has by the call's key. */
function withOwnCalls(messages: Message[], madeIn: Map<string, string>): Message[] {
  const calls = new Map(messages.map(({ id }): [string, SavedCall[]] => [id, []]));
  for (const holder of messages)
    for (const call of holder.toolCalls ?? [])
      calls.get(madeIn.get(keyOf(holder, call)) ?? holder.id)?.push(call);
  return messages.map((message) => ({ ...message, toolCalls: calls.get(message.id) }));
}

/** A session's file is a log of changes: to its fields, to one message, or back to a message. */
function replay(rows: Iterable<Row>) {
  const fields: Fields = {};
  const messages = new Map<string, Message>();
  const madeIn = new Map<string, string>();
  let newest: Message | undefined;
  function save(message: Message): void {
    const earlier = messages.get(message.id);
    messages.set(message.id, message);
    if (!earlier) newest = message;
    // Older releases add every call to the first reply that had one, even of an earlier turn.
    else if (newest?.type === "gemini")
      for (const call of message.toolCalls?.slice(earlier.toolCalls?.length) ?? [])
        madeIn.set(keyOf(message, call), newest.id);
  }
  for (const row of rows) {
    if (row.id) save(row);
    else Object.assign(fields, row.$set ?? row);
    for (const message of (row.$set ?? row).messages ?? [])
      if (!messages.has(message.id)) save(message);
    const place = row.$rewindTo ? [...messages.keys()].indexOf(row.$rewindTo) : -1;
    if (place < 0) continue;
    const undone = [...messages.values()].slice(place);
    // A user goes back past an answer. The CLI itself takes back a turn that failed, though it ran.
    const hasFailed = !withOwnCalls([...messages.values()], madeIn)
      .slice(place)
      .some(isAnswer);
    for (const message of undone)
      if (hasFailed) message.forgotten = true;
      else messages.delete(message.id);
  }
  return { ...fields, messages: withOwnCalls([...messages.values()], madeIn) };
}

const ownContext =
  /^<session_context>\nThis is the Gemini CLI\.|^<hook_context>.*<\/hook_context>$/s;

function promptIn({ type, content }: Message): string {
  const text = type === "user" ? contentText(content) : "";
  return ownContext.test(text) ? "" : withoutPlainPrefix(text);
}

export async function sessions(host: Host, limit: number): Promise<SessionInfo[]> {
  const paths = chatFolders(host).flatMap(({ chats }) => filesIn(host, chats, ".jsonl"));
  return sessionsInFiles(host, paths, limit, (text) => {
    const { sessionId: id, kind, summary, messages } = replay(jsonLines<Row>(text));
    if (!id || kind === "subagent" || !messages.some(({ type }) => type === "gemini"))
      return undefined;
    return { id, cwd: host.cwd, title: summary ?? messages.map(promptIn).find(Boolean) ?? "" };
  });
}

function outputOf(call: SavedCall): string {
  const { name, status, resultDisplay } = call;
  if (status !== "success" || name === "read_file") return toldOf(call);
  const shown = stringOf(resultDisplay) ?? "";
  return name === "run_shell_command" ? commandOutput(call, shown) : shown;
}

function* callEvents(call: SavedCall): Generator<HistoryEvent> {
  const { id: callId, name = "unknown", args, status, result } = call;
  const told = toldOf(call);
  // Nor does the CLI report a call of a tool that it does not have.
  if (told === `Tool "${name}" not found in registry.`) return;
  yield { type: "tool-call", ...sharedCall(callId, name, args) };
  if (!result || status === "cancelled" || told.startsWith("Command was cancelled by user"))
    return yield { type: "tool-output", callId, text: screenText(call) };
  const wasDeclined = told === `Tool "${name}" was canceled by the user.`;
  const output = wasDeclined ? plainDenial : outputOf(call);
  const isError =
    status !== "success" || (name === "run_shell_command" && commandFailed(call, output));
  yield { type: "tool-result", callId, output, isError, denied: isRefusal(output, isError) };
}

/** A call that never ran has its result only in the message that follows it. */
function resultsIn(messages: Message[]): Map<string | undefined, SavedResult[]> {
  const parts = messages.flatMap(({ content }): SavedResult[] =>
    Array.isArray(content) ? content : [],
  );
  return new Map(parts.map((part) => [part.functionResponse?.id, [part]]));
}

const isFiller = ({ model, content }: Message) =>
  !model && contentText(content) === "[The previous response was interrupted before it completed.]";

function* eventsOf(all: Message[]): Generator<HistoryEvent> {
  const results = resultsIn(all);
  const messages = all.filter((each) =>
    each.type === "gemini" ? !isFiller(each) : promptIn(each),
  );
  for (const [n, message] of messages.entries()) {
    const { type, content, thoughts = [], toolCalls = [], forgotten } = message;
    if (type === "user") {
      yield { type: "prompt", text: promptIn(message), forgotten };
      continue;
    }
    for (const { description: text } of thoughts) yield { type: "reasoning-delta", text };
    yield { type: "text-delta", text: contentText(content) };
    for (const call of toolCalls)
      yield* callEvents({ ...call, result: call.result ?? results.get(call.id) });
    if (isAnswer(message) && messages[n + 1]?.type !== "gemini") yield { type: "done" };
  }
}

export async function history(host: Host, id: string): Promise<HistoryEvent[] | undefined> {
  const { file } = new History(host, id);
  const { sessionId, messages } = replay(file ? await host.readRows<Row>(file) : []);
  return sessionId === id ? [...eventsOf(messages)] : undefined;
}
