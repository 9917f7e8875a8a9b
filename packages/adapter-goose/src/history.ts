import { acpQuery, listSessions, withoutPlainPrefix } from "@anyagent/acp";
import {
  type AnyAgentError,
  contentText,
  type HistoryEvent,
  type Host,
  type Requester,
  type SessionInfo,
} from "@anyagent/core/adapter";
import { planIn, sharedCall } from "./tools.js";

// Loading a session would start its MCP servers, so it is exported.

type Block =
  | { type: "text"; text: string }
  | { type: "thinking"; thinking: string }
  | { type: "toolRequest"; id: string; toolCall: { value?: { name: string; arguments?: object } } }
  | {
      type: "toolResponse";
      id: string;
      toolResult: { error?: unknown; value?: { content?: unknown; isError?: boolean } };
    };

interface Message {
  role: string;
  content: Block[];
  metadata?: { userVisible?: boolean; steer?: boolean };
}

const untitled = "New Chat";

const withGoose = <Result>(host: Host, ask: (request: Requester["request"]) => Promise<Result>) =>
  acpQuery(host, { args: ["acp"] }, {}, ask);

async function messagesOf(request: Requester["request"], sessionId: string): Promise<Message[]> {
  const { data } = await request<{ data: string }>("_goose/unstable/session/export", { sessionId });
  const { conversation }: { conversation?: Message[] | null } = JSON.parse(data);
  return (conversation ?? []).filter(({ metadata }) => metadata?.userVisible !== false);
}

const userText = (message?: Message) =>
  withoutPlainPrefix(message?.role === "user" ? contentText(message.content) : "");

export function sessions(host: Host, limit: number): Promise<SessionInfo[]> {
  return withGoose(host, async (request) => {
    const found = await listSessions(request, host, limit);
    for (const session of found.slice(0, limit).filter(({ title }) => title === untitled)) {
      session.title = userText((await messagesOf(request, session.id))[0]) || untitled;
    }
    return found;
  });
}

function* blockEvents(block: Block): Generator<HistoryEvent> {
  if (block.type === "text") yield { type: "text-delta", text: block.text };
  if (block.type === "thinking") yield { type: "reasoning-delta", text: block.thinking };
  if (block.type === "toolRequest") {
    const call = sharedCall(
      block.id,
      block.toolCall.value?.name ?? "unknown",
      block.toolCall.value?.arguments,
    );
    yield* [{ type: "tool-call", ...call } as const, ...planIn(call)];
  }
  if (block.type === "toolResponse") {
    const { value, error } = block.toolResult;
    const output = value ? contentText(value.content) : String(error);
    yield {
      type: "tool-result",
      callId: block.id,
      output,
      isError: !value || value.isError === true,
    };
  }
}

function* eventsOf(messages: Message[]): Generator<HistoryEvent> {
  for (const [n, message] of messages.entries()) {
    const [text, next] = [userText(message), messages[n + 1]];
    if (text === "/compact") continue;
    if (userText(messages[n - 1]) === "/compact") yield { type: "compaction" };
    else if (text) yield { type: message.metadata?.steer ? "steer" : "prompt", text };
    else for (const block of message.content) yield* blockEvents(block);
    const isReply =
      message.role === "assistant" && !message.content.some(({ type }) => type === "toolRequest");
    if (isReply)
      yield { type: !next || (userText(next) && !next.metadata?.steer) ? "done" : "message-end" };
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
