import type { AnyAgentError, HistoryEvent, Host, SessionInfo } from "@anyagent/core/adapter";
import { TurnParser } from "./events.js";
import type { SessionEvent } from "./messages.js";
import { withServer } from "./probes.js";

export async function sessions(host: Host): Promise<SessionInfo[]> {
  const { sessions } = await withServer(host, (request) => request("session.list", {}));
  return sessions.flatMap(
    ({ sessionId: id, summary: title, modifiedTime, context: { cwd } = {} }) =>
      title && cwd && host.realPath(cwd) === host.realPath(host.cwd)
        ? { id, title, cwd, updatedAt: new Date(modifiedTime) }
        : [],
  );
}

function* eventsOf(saved: SessionEvent[], sessionId: string): Generator<HistoryEvent> {
  let turn = new TurnParser(sessionId);
  // The end of a turn is not saved.
  let hasAnswer = false;
  for (const event of saved) {
    const isOwn = event.agentId === undefined;
    if (isOwn && event.type === "user.message") {
      const { content: text, delivery = "idle", source = "user" } = event.data;
      if (source !== "user") continue;
      if (delivery === "idle" && hasAnswer) yield { type: "done" };
      if (delivery === "idle") turn = new TurnParser(sessionId);
      yield { type: delivery === "idle" ? "prompt" : "steer", text };
      hasAnswer = false;
    } else if (isOwn && event.type === "assistant.message") {
      yield { type: "reasoning-delta", text: event.data.reasoningText ?? "" };
      hasAnswer = !event.data.toolRequests?.length;
    } else if (event.type === "abort") hasAnswer = false;
    yield* turn.read(event);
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
