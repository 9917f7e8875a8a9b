import type {
  ContentBlock,
  PromptResponse,
  ReadTextFileRequest,
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionNotification,
} from "@agentclientprotocol/sdk/unstable";
import {
  type AdapterEvent,
  type Channel,
  type Failure,
  type Host,
  jsonRpc,
  type Prompt,
  type Protocol,
  type Settings,
  type Verdict,
} from "@anyagent/core/adapter";
import type { AcpDialect } from "./dialect.js";
import { TurnParser } from "./events.js";
import { codeOf, failureOf, resourceNotFound } from "./failures.js";
import { lacks, Session } from "./session.js";
import { waysToSignIn } from "./sign-in.js";
import { Meter } from "./usage.js";

interface Message {
  id?: unknown;
  method?: string;
  params?: SessionNotification;
  result?: PromptResponse;
  error?: unknown;
}

const plainPrefix = "Message:\n";

/** A saved prompt without the line that kept it from being a command. */
export const withoutPlainPrefix = (text: string) =>
  /^(Message:\n)+\s*[/!$]/.test(text) ? text.slice(plainPrefix.length) : text;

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
  // A text that starts with that line gets another, since history takes one off.
  const needsPrefix = isCommand || withoutPlainPrefix(text) !== text;
  return [
    { type: "text", text: needsPrefix ? plainPrefix + text : text },
    ...attachments.map(
      ({ mediaType, base64 }): ContentBlock => ({
        type: "image",
        mimeType: mediaType,
        data: base64,
      }),
    ),
  ];
}

function readTextFile({ path, line, limit }: ReadTextFileRequest, host: Host) {
  const text = host.readText(path);
  if (text === undefined)
    throw Object.assign(new Error(`Resource not found: ${path}`), { code: resourceNotFound });
  const first = Math.max((line ?? 1) - 1, 0);
  const lines = text.split(/(?<=\n)/).slice(first, limit == null ? undefined : first + limit);
  return { content: lines.join("") };
}

/** The parts that an adapter may build `steer` and `compact` on. */
export interface AcpProtocol extends Protocol {
  /** Starts a turn with a command of the agent's. */
  command(text: string): void;
  /** Sends a second prompt during a turn, which then ends with the last reply. */
  promptAgain(text: string, ...moreBlocks: ContentBlock[]): void;
}

/** The client's side of the Agent Client Protocol, as an adapter's `protocol`. */
export function acpProtocol(
  channel: Channel,
  settings: Settings,
  host: Host,
  dialect: AcpDialect = {},
): AcpProtocol {
  const meter = new Meter(dialect, settings.resume !== undefined);
  let turn: TurnParser | undefined;
  let isSaved = dialect.isSaved && settings.resume !== undefined;
  const openPrompts = new Set<unknown>();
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

  function failure(error: unknown, method = "an unknown request"): Failure {
    const found = failureOf(method, error, dialect);
    const mayHelp = found.reason === "auth" && dialect.authenticate && method !== "session/prompt";
    return mayHelp
      ? { ...found, message: found.message + waysToSignIn(session.authMethods) }
      : found;
  }

  const request = <Reply>(method: string, params: object) =>
    channel.request<Reply>(method, params).catch((error: unknown) => {
      throw codeOf(error) === methodNotFound ? lacks(method) : error;
    });
  const session = new Session(request);

  async function decide(question: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    if (!turn) return cancelled;
    const { calls } = turn;
    const { events, call, native } = calls.question(
      question.toolCall,
      question.sessionId !== session.id,
    );
    emit(events);
    const settled = dialect.permit?.(call, native);
    const verdict = settled
      ? verdicts[settled]
      : await channel.ask({ ...call, guard: dialect.guard?.(call, native) });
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
      if (turn && dialect.cost !== false) yield { type: "usage", usage: meter.cost };
      const { used: usedTokens, size: maxTokens } = rewritten;
      if (turn && usedTokens > 0 && maxTokens > 0) yield { type: "context", usedTokens, maxTokens };
    }
    if (rewritten && turn) yield* turn.update(rewritten);
    // Core ends a process that works between turns.
    else if (hasPrompted && signsOfWork.includes(rewritten?.sessionUpdate ?? "")) {
      yield { type: "model-request" };
    }
  }

  function* onReply(ended: TurnParser, { result, error }: Message): Generator<AdapterEvent> {
    turn = undefined;
    yield* noteSaving();
    if (!result) return yield { type: "failed", ...failureOf("session/prompt", error, dialect) };
    yield { type: "usage", usage: meter.endTurn(result) };
    yield* ended.end(result);
  }

  // `message` reads the reply, so that it keeps its place among the updates.
  const send = (prompt: ContentBlock[]) =>
    void channel.request("session/prompt", { sessionId: session.id, prompt });

  function startTurn(prompt: ContentBlock[]): void {
    channel.emit(sessionEvent());
    hasPrompted = true;
    turn = new TurnParser(dialect);
    meter.startTurn();
    send(prompt);
  }

  return {
    rpc: {
      ...jsonRpc,
      failure,
      request(id, method, params) {
        if (method === "session/prompt") openPrompts.add(id);
        return jsonRpc.request(id, method, params);
      },
    },
    open: () => session.open(settings, dialect),
    version: () => session.agentVersion,
    model: () => session.model,
    answer(method, params) {
      if (method === "session/request_permission") return decide(params);
      const isRead = method === "fs/read_text_file" && dialect.servesReads;
      return isRead ? readTextFile(params, host) : undefined;
    },
    prompt(prompt) {
      if (prompt.attachments.length > 0 && !session.capabilities.promptCapabilities?.image) {
        throw lacks("images in a prompt", "attachments");
      }
      startTurn(promptBlocks(prompt, settings, dialect));
    },
    command: (text) => startTurn([{ type: "text", text }]),
    promptAgain(text, ...moreBlocks) {
      const plain = { ...settings, slashCommands: false };
      send([...promptBlocks({ text, attachments: [] }, plain, dialect), ...moreBlocks]);
    },
    ...(dialect.switchesModel && {
      switchModel: (model) => session.switchModel(model, settings.effort),
    }),
    interrupt() {
      isInterrupted = true;
      const params = { sessionId: session.id };
      if (turn) channel.send({ jsonrpc: "2.0", method: "session/cancel", params });
    },
    message(message: Message) {
      const { id, method, params } = message;
      const isReply = method === undefined && openPrompts.delete(id);
      if (turn && isReply && (openPrompts.size === 0 || !message.result))
        return onReply(turn, message);
      return method === "session/update" && params ? onUpdate(params) : undefined;
    },
    stderr: dialect.stderr,
    exit: dialect.exit,
  };
}
