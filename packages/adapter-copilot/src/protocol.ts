import {
  AnyAgentError,
  type Channel,
  type Host,
  type Protocol,
  type Settings,
} from "@anyagent/core";
import { requestFailure, type ServerStatus, serverFailure } from "./failures.js";
import { type HookCall, hookReply } from "./hooks.js";
import { linkWarnings } from "./instructions.js";
import { sessionParams } from "./session.js";
import { pathsOf, toolCall } from "./tools.js";
import { type Question, type SessionEvent, Turn } from "./turn.js";

interface Message {
  id?: number | string | null;
  method?: string;
  params?: { event?: SessionEvent } & HookCall;
  result?: { sessionId?: string; servers?: ({ name: string } & ServerStatus)[] };
  error?: { message: string };
}

/** The client's side of the JSON-RPC protocol that Copilot's SDK speaks. */
export function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Message> {
  const awaited = new Map<unknown, (reply: Message) => void>();
  let nextId = 0;
  let sessionId = settings.resume ?? host.randomId();
  let turn: Turn | undefined;

  const send = (message: object) => channel.send({ jsonrpc: "2.0", ...message });

  async function request(method: string, params: object = {}) {
    const id = nextId++;
    const reply = new Promise<Message>((resolve) => awaited.set(id, resolve));
    send({ id, method, params: { sessionId, ...params } });
    const { result, error } = await reply;
    if (!error) return result;
    const failure = requestFailure(error);
    // The event lets core add its advice, and the throw ends the handshake.
    channel.emit({ type: "failed", ...failure });
    throw new AnyAgentError("Invocation", failure.message, failure);
  }

  async function decide({ requestId, permissionRequest }: Question, { calls, allowed }: Turn) {
    const { kind, toolCallId = requestId, toolName = kind, toolArgs } = permissionRequest;
    // A hook's question has the call's input. The others describe the call in their own ways.
    const known = kind === "hook" ? undefined : calls.get(toolCallId);
    const call = known ?? toolCall(toolCallId, toolName, toolArgs ?? permissionRequest);
    const isSettled = kind === "read" || allowed.has(toolCallId);
    const verdict = isSettled
      ? ({ allow: true } as const)
      : await channel.ask({ ...call, paths: pathsOf(call) });
    if (verdict.allow && !isSettled) allowed.add(toolCallId);
    // Any wider approval would be saved, or would silence later questions.
    const result = verdict.allow
      ? { kind: "approve-once" }
      : { kind: "reject", feedback: verdict.message };
    await request("session.permissions.handlePendingPermissionRequest", { requestId, result });
  }

  /** The list comes once each server has started or failed. */
  async function awaitServers(): Promise<void> {
    const { servers = [] } = (await request("session.mcp.list")) ?? {};
    for (const server of servers.filter(({ name }) => Object.hasOwn(settings.mcp, name))) {
      for (const event of serverFailure(server.name, server)) channel.emit(event);
    }
  }

  return {
    async open() {
      if (settings.forkSession) {
        const fork = await request("sessions.fork");
        if (typeof fork?.sessionId !== "string") throw new TypeError("the fork has no id");
        sessionId = fork.sessionId;
      }
      const method = settings.resume === undefined ? "session.create" : "session.resume";
      for (const warning of linkWarnings(settings, host)) channel.emit(warning);
      await request(method, sessionParams(settings, host));
      // A session keeps the effort of its last turn, which was for that turn alone.
      if (settings.resume !== undefined && !settings.effort) {
        await request("session.options.update", { reasoningEffort: null });
      }
      if (Object.keys(settings.mcp).length > 0) await awaitServers();
    },
    async prompt({ text, attachments }) {
      turn = new Turn(sessionId);
      channel.emit({ type: "session", sessionId, model: settings.model });
      const blobs = attachments.map(({ base64, mediaType }) => ({
        type: "blob",
        data: base64,
        mimeType: mediaType,
      }));
      await request("session.send", { prompt: text, attachments: blobs });
    },
    async interrupt() {
      await request("session.abort");
    },
    *message(message) {
      const { id, method, params = {}, error } = message;
      if (method === undefined) {
        if (error && !awaited.has(id)) yield { type: "failed", ...requestFailure(error) };
        awaited.get(id)?.(message);
        awaited.delete(id);
      } else if (method === "hooks.invoke") send({ id, result: hookReply(params, settings) });
      else if (id !== undefined) send({ id, error: { code: -32601, message: "Method not found" } });
      if (method !== "session.event" || !params.event) return;
      const { event } = params;
      if (event.type === "session.mcp_server_status_changed") {
        return yield* serverFailure(event.data.serverName, event.data);
      }
      if (!turn) return;
      if (event.type !== "permission.requested") return yield* turn.read(event);
      if (event.data.resolvedByHook) return;
      decide(event.data, turn).catch(() =>
        channel.emit({ type: "failed", code: "Parse", message: "a question lacks a field." }),
      );
    },
  };
}
