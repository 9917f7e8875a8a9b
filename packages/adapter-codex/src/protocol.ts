import {
  type AdapterEvents,
  type AnyAgentError,
  type Channel,
  guardFailure,
  type Host,
  type Invocation,
  jsonRpc,
  type PermissionRequest,
  type Protocol,
  type Settings,
  supervisingOption,
  type TwoWayTransport,
  unsupported,
} from "@anyagent/core/adapter";
import { answer } from "./approvals.js";
import { itemsOfLastTurn, ruleFor, silentDenials } from "./denials.js";
import { type Threads, TurnParser } from "./events.js";
import { chosenImages, chosenModel, chosenSchema, overrides, serverArgs } from "./extra-args.js";
import { failedServer, failureOf } from "./failures.js";
import { askingFolder, guardEvents } from "./guards.js";
import { configArgs, runConfig } from "./launch.js";
import type { HistoryItem, Message, Notification, Question, Request } from "./messages.js";
import { chosenMode, deniedFile, type Permissions, permissionsFor } from "./permissions.js";
import { initialize } from "./probes.js";
import { profileAtStart } from "./profile.js";
import { answerMessage, answerQuestions } from "./questions.js";
import { checkMode, checkPolicy, rulesObjection } from "./refuse.js";
import { isEphemeral, openThread, readSetup, tellModel } from "./session.js";
import { projectDocs } from "./settings.js";
import { Turns } from "./steering.js";

const apiKeyOf = (host: Host) => host.env.CODEX_API_KEY?.trim();

function invocation(settings: Settings, host: Host): Invocation {
  // The app-server ignores CODEX_API_KEY. We sign in with it, and this store keeps it in memory.
  const store = apiKeyOf(host) ? { cli_auth_credentials_store: "ephemeral" } : {};
  return {
    args: [
      "app-server",
      ...configArgs({ ...profileAtStart(settings, host), ...runConfig(settings, host), ...store }),
    ],
    extraArgs: serverArgs(settings),
  };
}

/** These can arrive while the thread opens, before there is a turn. */
function* notices({ method, params }: Notification): NonNullable<AdapterEvents> {
  if (method === "warning") yield { type: "warning", message: params.message };
  if (method === "mcpServer/startupStatus/updated" && params.status === "failed") {
    yield { type: "mcp-failed", server: params.name, message: params.error ?? undefined };
  }
}

function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Message> {
  const startFolder = askingFolder(settings, host);
  const denied = deniedFile(settings, host);
  const isSaved = !isEphemeral(settings);
  const request: Request = channel.request;
  const threads: Threads = new Map();
  let session: { sessionId: string; model?: string } = { sessionId: "" };
  let turn = new TurnParser("", threads);
  let defaultModel: string | null | undefined;
  let permissions: Permissions | undefined;
  let brokenRules: string | undefined;

  const turns = new Turns(request, host, () => ({
    threadId: session.sessionId,
    model: session.model,
    effort: overrides(settings).model_reasoning_effort ?? settings.effort,
    outputSchema: chosenSchema(settings, host) ?? settings.schema,
    ...permissions?.turn,
    ...(startFolder && { cwd: settings.cwd }),
    // With no environment, no tool has a file system or a shell to work on.
    ...(settings.onlyMcpTools && { environments: [] }),
  }));

  /** The calls and outputs of each thread's turn, where there is no rollout to read them from. */
  const unsavedItems = new Map<string, HistoryItem[]>();
  function noteItem({ threadId, item }: { threadId: string; item: HistoryItem }): void {
    if (item.call_id) unsavedItems.set(threadId, [...(unsavedItems.get(threadId) ?? []), item]);
  }

  const fail = ({ message, raw }: AnyAgentError) =>
    channel.emit({ type: "failed", ...failureOf({ message }), raw });

  function beginTurn(): void {
    turn = new TurnParser(session.sessionId, threads, host.env.TZ);
    channel.emit({ type: "session", ...session, saved: isSaved });
  }

  /** Codex would go on. This is for the guards that a sandbox cannot wrap: a project's, a plugin's or a managed one. */
  function* failedGuards({ method, params }: Notification): NonNullable<AdapterEvents> {
    if (!settings.sandboxed || method !== "hook/completed") return;
    const { eventName, status, sourcePath } = params.run;
    if (status === "failed" && guardEvents.includes(eventName)) yield guardFailure(sourcePath);
  }

  function* userMessages({ method, params }: Notification): NonNullable<AdapterEvents> {
    if (method !== "item/started" && method !== "item/completed") return;
    const { item } = params;
    const text = turns.joined(item);
    if (text !== undefined) yield* turn.steered(text);
    const questions = method === "item/completed" && item.type === "agentMessage" && item.questions;
    if (questions && questions.length > 0 && settings.questions)
      turns.answer(answerMessage(channel, questions)).catch(fail);
  }

  async function allows(call: PermissionRequest, threadId: string): Promise<boolean> {
    // Codex asks a run with full autonomy only where a managed policy insists on a person's word.
    const guard = settings.supervised ? undefined : ruleFor(call);
    const verdict = await channel.ask({ ...call, guard });
    if (verdict.allow) return true;
    // A refusal has no field for its reason.
    const reason = `The ${call.nativeName} call was denied: ${verdict.message}`;
    await tellModel(request, threadId, reason).catch(fail);
    return false;
  }

  return {
    rpc: { ...jsonRpc, failure: failureOf },

    async open() {
      await initialize(channel);
      const apiKey = apiKeyOf(host);
      if (apiKey) await request("account/login/start", { type: "apiKey", apiKey });
      const setup = await readSetup(request, settings, host);
      const { config } = setup;
      for (const warning of projectDocs(settings, host, config).warnings) channel.emit(warning);
      const { requirements } = await request("configRequirements/read", {});
      checkPolicy(requirements, settings, chosenMode(settings, host, config));
      permissions = permissionsFor(settings, host, config, denied);
      const opened = await openThread(request, settings, host, { setup, permissions, startFolder });
      checkMode(opened, settings, permissions.thread);
      if (brokenRules && (startFolder || denied))
        throw unsupported(brokenRules, { option: supervisingOption(settings) });
      session = { sessionId: opened.thread.id, model: opened.model };
      defaultModel = settings.model ? config.model : opened.model;
    },

    async prompt({ text, attachments }) {
      beginTurn();
      const images = attachments.map(({ mediaType, base64 }) => ({
        type: "image",
        url: `data:${mediaType};base64,${base64}`,
      }));
      await turns.start([...chosenImages(settings), ...images, { type: "text", text }]);
    },

    steer: (text) => turns.steer(text),

    async compact() {
      beginTurn();
      await request("thread/compact/start", { threadId: session.sessionId });
    },

    model: () => session.model,

    switchModel(chosen) {
      const model = chosenModel(settings) ?? chosen ?? defaultModel;
      if (!model) throw unsupported("Only a new thread shows which model is the default.");
      session = { ...session, model };
    },

    interrupt() {
      if (turns.id)
        void request("turn/interrupt", { threadId: session.sessionId, turnId: turns.id });
    },

    answer(method, params: Question["params"]) {
      const question = { method, params } as Question;
      if (question.method === "item/tool/requestUserInput")
        return answerQuestions(channel, question.params.questions);
      return answer(question, turn.calls.open, (call) => allows(call, params.threadId), host);
    },

    *message(message) {
      if (!("id" in message)) {
        yield* notices(message);
        if (message.method === "configWarning") brokenRules ??= rulesObjection(message.params.path);
        if (message.method === "rawResponseItem/completed") noteItem(message.params);
        if (message.method === "turn/completed") {
          const { threadId } = message.params;
          const items = isSaved ? itemsOfLastTurn(host, threadId) : unsavedItems.get(threadId);
          unsavedItems.delete(threadId);
          yield* silentDenials(items ?? [], settings);
        }
        yield* failedGuards(message);
        yield* userMessages(message);
        for (const event of turn.parse(message))
          if (event.type !== "done" || !turns.awaitsAnswer) yield event;
      } else if (message.error) yield* failedServer(message.error);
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
