import type {
  AdapterEvents,
  Channel,
  Host,
  Invocation,
  PermissionRequest,
  Protocol,
  Settings,
  TwoWayTransport,
} from "@anyagent/core";
import { configArgs, runConfig } from "../config.js";
import { refusedRequest } from "../failures.js";
import { initializeParams } from "../probes.js";
import { projectDocs } from "../project.js";
import type { Message, Notification, Question, Request } from "./messages.js";
import { TurnParser } from "./parse.js";
import { answer } from "./questions.js";
import { askingFolder, openThread, tellModel } from "./thread.js";

const apiKeyOf = (host: Host) => host.env.CODEX_API_KEY?.trim();

function invocation(settings: Settings, host: Host): Invocation {
  // The app-server ignores CODEX_API_KEY. We sign in with it, and this store keeps it in memory.
  const store = apiKeyOf(host) ? { cli_auth_credentials_store: "ephemeral" } : {};
  return { args: ["app-server", ...configArgs({ ...runConfig(settings, host), ...store })] };
}

/** These can arrive while the thread opens, before there is a turn. */
function* notices({ method, params }: Notification): NonNullable<AdapterEvents> {
  if (method === "warning") yield { type: "warning", message: params.message };
  if (method === "mcpServer/startupStatus/updated" && params.status === "failed") {
    yield { type: "mcp-failed", server: params.name, message: params.error ?? undefined };
  }
}

function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Message> {
  const detour = askingFolder(settings, host);
  const waiting = new Map<unknown, (result: never) => void>();
  const totals = new Map<string, number>();
  let requests = 0;
  let session: { sessionId: string; model?: string } = { sessionId: "" };
  let turn = new TurnParser("", totals);
  let turnId: string | undefined;

  /** An error reply fails the turn, so the promise then never settles. */
  const request: Request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++requests, resolve);
      channel.send({ id: requests, method, params });
    });

  async function respond(question: Question): Promise<void> {
    async function allows(call: PermissionRequest): Promise<boolean> {
      const verdict = await channel.ask(call);
      if (verdict.allow) return true;
      // A refusal has no field for its reason.
      const reason = `The ${call.nativeName} call was denied: ${verdict.message}`;
      await tellModel(request, question.params.threadId, reason);
      return false;
    }
    const result = await answer(question, turn.calls.open, allows).catch(() => undefined);
    const error = { code: -32601, message: "This client cannot answer that request." };
    channel.send({ id: question.id, ...(result ? { result } : { error }) });
  }

  return {
    async open() {
      await request("initialize", initializeParams);
      channel.send({ method: "initialized" });
      const apiKey = apiKeyOf(host);
      if (apiKey) await request("account/login/start", { type: "apiKey", apiKey });
      const { config } = await request("config/read", { cwd: settings.cwd });
      for (const warning of projectDocs(settings, host, config).warnings) channel.emit(warning);
      const { thread, model } = await openThread(request, settings, host, config, detour);
      session = { sessionId: thread.id, model };
    },

    async prompt({ text, attachments }) {
      turn = new TurnParser(session.sessionId, totals, host.env.TZ);
      turnId = undefined;
      channel.emit({ type: "session", ...session });
      const images = attachments.map(({ mediaType, base64 }) => ({
        type: "image",
        url: `data:${mediaType};base64,${base64}`,
      }));
      const started = await request("turn/start", {
        threadId: session.sessionId,
        input: [...images, { type: "text", text }],
        effort: settings.effort,
        outputSchema: settings.schema,
        ...(detour && { cwd: settings.cwd }),
        // With no environment, no tool has a file system or a shell to work on.
        ...(settings.onlyMcpTools && { environments: [] }),
      });
      turnId = started.turn.id;
    },

    interrupt() {
      if (turnId) void request("turn/interrupt", { threadId: session.sessionId, turnId });
    },

    *message(message) {
      if (!("method" in message)) {
        if (message.error) yield* refusedRequest(message.error);
        else waiting.get(message.id)?.(message.result as never);
        waiting.delete(message.id);
      } else if ("id" in message) void respond(message);
      else {
        yield* notices(message);
        yield* turn.parse(message);
      }
    },

    *stderr(line) {
      // A message that Codex cannot read gets no reply.
      const message = /Failed to deserialize JSONRPCMessage.*/.exec(line)?.[0];
      if (message) yield { type: "failed", message, stillRunning: true };
    },
  };
}

/** `codex app-server`: it streams, stays warm between turns, and can ask before a call. */
export const appServer: TwoWayTransport = { invocation, protocol };
