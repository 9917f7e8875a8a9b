import { join } from "node:path";
import {
  type AnyAgentError,
  findInFile,
  type HistoryEvent,
  type Host,
  isSameFolder,
  jsonLines,
  type SessionInfo,
} from "@anyagent/core/adapter";
import { TurnParser } from "./events.js";
import type { SessionEvent } from "./messages.js";
import { withServer } from "./probes.js";
import { copilotHome } from "./settings.js";

/** The vendor's types leave out the event in which it saves why a reply stopped. */
type SavedEvent =
  | SessionEvent
  | {
      type: "session.usage_record";
      agentId?: string;
      data: { usage?: { finishReason?: string; interactionType?: string } };
    };

function firstPromptIn(text: string): string | undefined {
  for (const event of jsonLines<SessionEvent>(text))
    if (event.type === "user.message") return event.data.content;
  return undefined;
}

/** The whole first prompt, if the title is Copilot's cut of it. Only then are the user's words known. */
function uncut(title: string, id: string, host: Host): string {
  const start = title.replace(/(\.\.\.)?( \(fork\))*$/, "");
  if (start === title) return title;
  const path = join(copilotHome(host), "session-state", id, "events.jsonl");
  const prompt = findInFile(host.readExcerpts(path, "start"), firstPromptIn);
  return prompt?.trimStart().startsWith(start) ? prompt : title;
}

export async function sessions(host: Host): Promise<SessionInfo[]> {
  const { sessions } = await withServer(host, (request) => request("session.list", {}));
  return sessions.flatMap(
    ({ sessionId: id, summary: title, modifiedTime, context: { cwd } = {} }) =>
      title && cwd && isSameFolder(host, cwd, host.cwd)
        ? { id, title: uncut(title, id, host), cwd, updatedAt: new Date(modifiedTime) }
        : [],
  );
}

function* eventsOf(saved: SavedEvent[], sessionId: string): Generator<HistoryEvent> {
  let turn = new TurnParser(sessionId);
  // The end of a turn is not saved.
  let hasAnswer = false;
  let stopReason: string | undefined;
  let lacksStart = false;
  for (const event of saved) {
    const isOwn = event.agentId === undefined;
    if (isOwn && event.type === "user.message") {
      const { content: text, delivery = "idle", source = "user" } = event.data;
      if (source !== "user") continue;
      if (delivery === "idle" && hasAnswer) yield { type: "done" };
      if (delivery === "idle") turn = new TurnParser(sessionId);
      yield { type: delivery === "idle" ? "prompt" : "steer", text };
      [hasAnswer, lacksStart, stopReason] = [false, false, undefined];
    } else if (isOwn && event.type === "session.usage_record") {
      const { finishReason, interactionType } = event.data.usage ?? {};
      // It does not save a reply that the token limit cut, if it goes on from there.
      lacksStart ||= stopReason === "length";
      stopReason = finishReason;
      yield* turn.read({ type: "assistant.usage", data: { finishReason, interactionType } });
    } else if (isOwn && event.type === "assistant.message") {
      if (lacksStart) event.data.content = `[…] ${event.data.content}`;
      [lacksStart, stopReason] = [false, undefined];
      yield { type: "reasoning-delta", text: event.data.reasoningText ?? "" };
      hasAnswer = !event.data.toolRequests?.length;
    } else if (event.type === "abort") hasAnswer = false;
    if (event.type !== "session.usage_record") yield* turn.read(event);
  }
  if (hasAnswer) yield { type: "done" };
}

export function history(host: Host, sessionId: string): Promise<HistoryEvent[] | undefined> {
  return withServer(host, async (request) => {
    const saved: SessionEvent[] = [];
    let page: { cursor?: string; hasMore: boolean } = { hasMore: true };
    while (page.hasMore) {
      const params = { sessionId, cursor: page.cursor };
      const next = await request("sessions.readPersistedEvents", params).catch(
        (error: AnyAgentError) =>
          /not found|unavailable/i.test(error.message) ? undefined : Promise.reject(error),
      );
      if (!next) return undefined;
      saved.push(...next.events);
      page = next;
    }
    return saved.length > 0 ? [...eventsOf(saved, sessionId)] : undefined;
  });
}
