import { acpQuery, listSessions, withoutPlainPrefix } from "@anyagent/acp";
import {
  type AnyAgentError,
  contentText,
  type HistoryEvent,
  type Host,
  plainDenial,
  type Requester,
  type SessionInfo,
} from "@anyagent/core/adapter";
import { isDeclined, isRefusal } from "./guards.js";
import { planIn, sharedCall } from "./tools.js";

// Loading a session would start its MCP servers, so it is exported.

type Block =
  | { type: "text"; text: string }
  | { type: "thinking"; thinking: string }
  | { type: "error"; message: string }
  | { type: "toolRequest"; id: string; toolCall: { value?: { name: string; arguments?: object } } }
  | {
      type: "toolResponse";
      id: string;
      toolResult: { error?: unknown; value?: { content?: unknown; isError?: boolean } };
    };

interface Message {
  role: string;
  content: Block[];
  metadata?: {
    userVisible?: boolean;
    steer?: boolean;
    outputTokenLimitReached?: boolean;
    inference?: unknown;
    usage?: unknown;
  };
}

const untitled = "New Chat";

const withGoose = <Result>(host: Host, ask: (request: Requester["request"]) => Promise<Result>) =>
  acpQuery(host, { args: ["acp"] }, {}, ask);

async function messagesOf(request: Requester["request"], sessionId: string): Promise<Message[]> {
  const { data } = await request<{ data: string }>("_goose/unstable/session/export", { sessionId });
  const { conversation }: { conversation?: Message[] | null } = JSON.parse(data);
  return conversation ?? [];
}

const isShown = ({ metadata }: Message) => metadata?.userVisible !== false;

const userText = (message?: Message) =>
  withoutPlainPrefix(message?.role === "user" ? contentText(message.content) : "");

export function sessions(host: Host, limit: number): Promise<SessionInfo[]> {
  return withGoose(host, async (request) => {
    const found = await listSessions(request, host, limit);
    for (const session of found.slice(0, limit).filter(({ title }) => title.startsWith(untitled))) {
      session.title = userText((await messagesOf(request, session.id)).find(isShown)) || untitled;
    }
    return found;
  });
}

function* blockEvents(block: Block): Generator<HistoryEvent> {
  if (block.type === "text") yield { type: "text-delta", text: block.text };
  if (block.type === "thinking") yield { type: "reasoning-delta", text: block.thinking };
  if (block.type === "toolRequest") {
    const { name = "", arguments: input } = block.toolCall.value ?? {};
    // Live, goose gives this name to a call of a tool that it does not have.
    const call = sharedCall(block.id, name.replace(/^(unparseable_tool_call)?$/, "error"), input);
    yield* [{ type: "tool-call", ...call } as const, ...planIn(call)];
  }
  if (block.type === "toolResponse") {
    const { value, error } = block.toolResult;
    const told = value ? contentText(value.content) : String(error).replace(/^(-\d+: )+/, "");
    const isError = !value || value.isError === true;
    const denied = isError && isRefusal(told);
    const output = denied && isDeclined(told) ? plainDenial : told;
    yield { type: "tool-result", callId: block.id, output, isError, denied };
  }
}

/** A summary is followed by a reply that only the model sees. */
const marksCompaction = (message: Message) => message.role === "assistant" && !isShown(message);

function* replyEnding(
  { content, metadata = {} }: Message,
  isLast: boolean,
): Generator<HistoryEvent> {
  if (content.some(({ type }) => type === "toolRequest")) return;
  yield {
    type: "message-end",
    stopReason: metadata.outputTokenLimitReached ? "length" : undefined,
  };
  // A reply gets its usage when it has arrived whole.
  const brokeOff = metadata.inference !== undefined && metadata.usage === undefined;
  if (isLast && !brokeOff && !content.some(({ type }) => type === "error")) yield { type: "done" };
}

function* eventsOf(all: Message[]): Generator<HistoryEvent> {
  const isCompactCommand = (message?: Message) => userText(message) === "/compact";
  const messages = all.filter(
    (message, n) =>
      marksCompaction(message) ||
      (isShown(message) && !isCompactCommand(message) && !isCompactCommand(all[n - 1])),
  );
  for (const [n, message] of messages.entries()) {
    const text = userText(message);
    if (marksCompaction(message)) yield { type: "compaction" };
    else if (text) yield { type: message.metadata?.steer ? "steer" : "prompt", text };
    else {
      for (const block of message.content) yield* blockEvents(block);
      const next = messages.slice(n + 1, n + 3).find(isShown);
      const isLast = !next || (userText(next) !== "" && !next.metadata?.steer);
      if (message.role === "assistant") yield* replyEnding(message, isLast);
    }
  }
}

export function history(host: Host, id: string): Promise<HistoryEvent[] | undefined> {
  return withGoose(host, (request) =>
    messagesOf(request, id).then(
      (messages) => [...eventsOf(messages)],
      (error: AnyAgentError) =>
        /session not found/i.test(error.message) ? undefined : Promise.reject(error),
    ),
  );
}
