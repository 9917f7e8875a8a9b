import type {
  ClientContext,
  ContentBlock,
  PromptResponse,
  ReadTextFileRequest,
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionNotification,
} from "@agentclientprotocol/sdk/unstable";
import {
  type AdapterEvent,
  AnyAgentError,
  type Channel,
  type Host,
  type Prompt,
  type Protocol,
  type Settings,
  type Verdict,
} from "@anyagent/core";
import type { AcpDialect } from "./dialect.js";
import { failureOf } from "./failure.js";
import { Rpc, type Sdk } from "./rpc.js";
import { lacks, Session } from "./session.js";
import { waysToSignIn } from "./sign-in.js";
import { Turn } from "./turn.js";
import { Meter } from "./usage.js";

interface Message {
  method?: string;
  params?: SessionNotification;
  result?: PromptResponse;
  error?: unknown;
}

const methodNotFound = -32601;
const signsOfWork = ["agent_message_chunk", "agent_thought_chunk", "tool_call"];
const cancelled: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };
const verdicts = {
  allow: { allow: true },
  deny: { allow: false, message: "This run does not allow the call." },
} satisfies Record<string, Verdict>;

function promptBlocks(
  { text, attachments }: Prompt,
  settings: Settings,
  { commandStart = /^\s*\// }: AcpDialect,
): ContentBlock[] {
  // Agents run a leading `/command` even after spaces, but not after a line of text.
  const isCommand = !settings.slashCommands && commandStart.test(text);
  return [
    { type: "text", text: isCommand ? `Message:\n${text}` : text },
    ...attachments.map(
      ({ mediaType, base64 }): ContentBlock => ({
        type: "image",
        mimeType: mediaType,
        data: base64,
      }),
    ),
  ];
}

function readTextFile({ path, line, limit }: ReadTextFileRequest, host: Host, sdk: Sdk) {
  const text = host.readText(path);
  if (text === undefined) throw sdk.RequestError.resourceNotFound(path);
  const first = Math.max((line ?? 1) - 1, 0);
  const lines = text.split(/(?<=\n)/).slice(first, limit == null ? undefined : first + limit);
  return { content: lines.join("") };
}

/** The client's side of the Agent Client Protocol, as an adapter's `protocol`. */
export function acpProtocol(
  channel: Channel,
  settings: Settings,
  host: Host,
  dialect: AcpDialect = {},
): Protocol {
  const rpc = new Rpc(channel);
  const session = new Session(request);
  const meter = new Meter(dialect, settings.resume !== undefined);
  let agent: ClientContext;
  let turn: Turn | undefined;
  let isSaved = dialect.isSaved && settings.resume !== undefined;
  let hasPrompted = false;
  let isInterrupted = false;

  const sessionEvent = (): AdapterEvent => ({
    type: "session",
    sessionId: session.id,
    model: session.model,
    saved: isSaved,
  });

  function* noteSaving(): Generator<AdapterEvent> {
    if (isSaved !== false || !dialect.isSaved?.(session.id)) return;
    isSaved = true;
    yield sessionEvent();
  }

  function emit(events: Iterable<AdapterEvent>): void {
    for (const event of events) channel.emit(event);
  }

  async function request<Reply>(
    method: string,
    params: object,
    recover?: (code: unknown) => Promise<Reply> | undefined,
  ): Promise<Reply> {
    try {
      return await agent.request<Reply>(method, params);
    } catch (error) {
      const { code } = error as { code?: number };
      const recovered = recover?.(code);
      if (recovered) return recovered;
      if (code === methodNotFound) throw lacks(method);
      const failure = failureOf(method, error, dialect);
      if (failure.reason === "auth" && dialect.authenticate) {
        failure.message += waysToSignIn(session.authMethods);
      }
      // The event lets core add its advice, and the throw ends the handshake.
      channel.emit({ type: "failed", ...failure });
      throw new AnyAgentError("Invocation", failure.message, failure);
    }
  }

  async function answer(question: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    if (!turn) return cancelled;
    const { calls } = turn;
    const { events, call, native } = calls.question(
      question.toolCall,
      question.sessionId !== session.id,
    );
    emit(events);
    const settled = dialect.permit?.(call, native);
    const verdict = settled ? verdicts[settled] : await channel.ask(call);
    if (isInterrupted) return cancelled;
    // An "always" option would be saved, or would silence later questions.
    const wanted = verdict.allow ? "allow_once" : "reject_once";
    const option = question.options.find(({ kind }) => kind === wanted);
    if (!verdict.allow) emit(calls.refuse(call.callId, verdict.message));
    else if (!option) emit(calls.refuse(call.callId, "The agent offers no way to allow it once."));
    return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : cancelled;
  }

  function* onUpdate({ sessionId, update }: SessionNotification): Generator<AdapterEvent> {
    // Another id is a subagent's. Until the session is open, updates replay its history.
    if (session.id !== "" && sessionId !== session.id) return;
    session.note(update);
    if (turn && update.sessionUpdate === "config_option_update") yield sessionEvent();
    if (turn && update.sessionUpdate === "tool_call") yield* noteSaving();
    const rewritten = hasPrompted && dialect.rewrite ? dialect.rewrite(update) : update;
    if (rewritten?.sessionUpdate === "usage_update") {
      meter.note(rewritten);
      if (turn) yield { type: "usage", usage: meter.cost };
    }
    if (rewritten && turn) yield* turn.update(rewritten);
    // Core ends a process that works between turns.
    else if (hasPrompted && signsOfWork.includes(rewritten?.sessionUpdate ?? "")) {
      yield { type: "model-request" };
    }
  }

  function* onReply(ended: Turn, { result, error }: Message): Generator<AdapterEvent> {
    turn = undefined;
    yield* noteSaving();
    if (!result) return yield { type: "failed", ...failureOf("session/prompt", error, dialect) };
    yield { type: "usage", usage: meter.endTurn(result) };
    yield* ended.end(result);
  }

  return {
    async open() {
      agent = await rpc.connect((app, sdk) => {
        app.onRequest("session/request_permission", ({ params }) => answer(params));
        if (!dialect.servesReads) return app;
        return app.onRequest("fs/read_text_file", ({ params }) => readTextFile(params, host, sdk));
      });
      await session.open(settings, dialect);
    },
    prompt(prompt) {
      if (prompt.attachments.length > 0 && !session.capabilities.promptCapabilities?.image) {
        throw lacks("images in a prompt");
      }
      channel.emit(sessionEvent());
      hasPrompted = true;
      turn = new Turn(dialect);
      meter.startTurn();
      const params = { sessionId: session.id, prompt: promptBlocks(prompt, settings, dialect) };
      // `message` reads the reply, so that it keeps its place among the updates.
      agent.request("session/prompt", params).catch(() => {});
    },
    async interrupt() {
      isInterrupted = true;
      if (turn) await agent.notify("session/cancel", { sessionId: session.id });
    },
    *message(message: Message) {
      if (rpc.isStrayError(message)) {
        const failure = failureOf("an unknown request", message.error, dialect);
        return yield { type: "failed", ...failure, stillRunning: true };
      }
      const answered = rpc.receive(message);
      if (answered === "session/prompt" && turn) yield* onReply(turn, message);
      else if (message.method === "session/update" && message.params) {
        yield* onUpdate(message.params);
      }
    },
    stderr: dialect.stderr,
    exit: dialect.exit,
  };
}
