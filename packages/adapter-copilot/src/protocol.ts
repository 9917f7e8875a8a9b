import {
  AnyAgentError,
  type Channel,
  type FailureReason,
  type Host,
  type Protocol,
  type Settings,
} from "@anyagent/core";
import { readTools, sessionParams } from "./session.js";
import { toolCall } from "./tools.js";
import { type Question, type SessionEvent, Turn } from "./turn.js";

interface Message {
  id?: number | string;
  method?: string;
  params?: { event?: SessionEvent; hookType?: string; input?: { toolName: string } };
  result?: { sessionId?: string };
  error?: { message: string };
}

/** Tools that change nothing. A subagent's own calls are each asked about. */
const harmlessTools = [...readTools, "task", "read_agent", "list_agents", "read_bash", "list_bash"];

function reasonFor(message: string): FailureReason | undefined {
  if (/session.* not found/i.test(message)) return "session-not-found";
  if (/model .* not available/i.test(message)) return "model-not-found";
  return /authenticat/i.test(message) ? "auth" : undefined;
}

function hookReply({ hookType, input }: Message["params"] = {}, settings: Settings) {
  if (hookType !== "preToolUse") return {};
  const tool = input?.toolName ?? "";
  // The tool filter cannot tell the run's servers from those of the user's plugins.
  const isOurs = Object.keys(settings.mcp).some((server) => tool.startsWith(`${server}-`));
  if (settings.onlyMcpTools && !isOurs) return { output: { permissionDecision: "deny" } };
  // Left alone, Copilot does not ask about an MCP tool that claims to be read-only.
  return harmlessTools.includes(tool) ? {} : { output: { permissionDecision: "ask" } };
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
    const failure = { message: error.message, reason: reasonFor(error.message), raw: error };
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
    const verdict = isSettled ? ({ allow: true } as const) : await channel.ask(call);
    if (verdict.allow && !isSettled) allowed.add(toolCallId);
    // Any wider approval would be saved, or would silence later questions.
    const result = verdict.allow
      ? { kind: "approve-once" }
      : { kind: "reject", feedback: verdict.message };
    await request("session.permissions.handlePendingPermissionRequest", { requestId, result });
  }

  return {
    async open() {
      if (settings.forkSession) {
        const fork = await request("sessions.fork");
        if (typeof fork?.sessionId !== "string") throw new TypeError("the fork has no id");
        sessionId = fork.sessionId;
      }
      const method = settings.resume === undefined ? "session.create" : "session.resume";
      await request(method, sessionParams(settings, host));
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
      const { id, method, params } = message;
      if (method === undefined) {
        awaited.get(id)?.(message);
        awaited.delete(id);
      } else if (method === "hooks.invoke") send({ id, result: hookReply(params, settings) });
      else if (id !== undefined) send({ id, error: { code: -32601, message: "Method not found" } });
      if (method !== "session.event" || !params?.event || !turn) return;
      const { event } = params;
      if (event.type !== "permission.requested") return yield* turn.read(event);
      if (event.data.resolvedByHook) return;
      decide(event.data, turn).catch(() =>
        channel.emit({ type: "failed", code: "Parse", message: "a question lacks a field." }),
      );
    },
  };
}
