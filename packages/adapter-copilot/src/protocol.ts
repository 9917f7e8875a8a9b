import {
  type AnyAgentError,
  type Channel,
  guardFailure,
  type Host,
  jsonRpc,
  type Protocol,
  planEvent,
  type Settings,
  unsupported,
} from "@anyagent/core/adapter";
import { decide, hookReply } from "./approvals.js";
import { TurnParser } from "./events.js";
import { requestFailure, serverFailure } from "./failures.js";
import { checkPolicy, guardRequests } from "./guards.js";
import type { HookCall, Message, Question, Results, UserQuestion } from "./messages.js";
import { answerQuestion } from "./questions.js";
import { sessionParams } from "./session.js";
import { defaultModel, linkWarnings } from "./settings.js";

/** The client's side of the JSON-RPC protocol that Copilot's SDK speaks. */
export function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Message> {
  let sessionId = settings.resume ?? host.randomId();
  let turn: TurnParser | undefined;
  let { model } = settings;
  /** The turn may not end before its last todo list has been read. */
  let readingTodos: Promise<unknown> | undefined;

  const request = <Result>(method: string, params?: object) =>
    channel.request<Result | undefined>(method, { sessionId, ...params });

  /** A question comes as an event, and its answer goes back as a request. */
  async function respond(question: Question, turn: TurnParser): Promise<void> {
    const params = {
      requestId: question.requestId,
      result: await decide(question, turn, channel, settings),
    };
    await request("session.permissions.handlePendingPermissionRequest", params).catch(
      ({ message, raw }: AnyAgentError) =>
        channel.emit({ type: "failed", ...requestFailure(message), raw }),
    );
  }

  async function applyGuards(): Promise<void> {
    const method = "session.managedSettings.get";
    checkPolicy(await request<Results[typeof method]>(method), settings);
    for (const each of guardRequests(host)) await request(...each);
  }

  async function reportTodos(): Promise<void> {
    const method = "session.plan.readSqlTodos";
    const { rows = [] } = (await request<Results[typeof method]>(method)) ?? {};
    channel.emit(planEvent(rows.map(({ title = "", status = "" }) => ({ text: title, status }))));
  }

  /** The list comes once each server has started or failed. */
  async function awaitServers(): Promise<void> {
    const { servers = [] } = (await request<Results["session.mcp.list"]>("session.mcp.list")) ?? {};
    for (const server of servers.filter(({ name }) => Object.hasOwn(settings.mcp, name))) {
      for (const event of serverFailure(server.name, server)) channel.emit(event);
    }
  }

  return {
    rpc: { ...jsonRpc, failure: ({ message }: { message: string }) => requestFailure(message) },
    async open() {
      if (settings.todos && settings.access !== "full") {
        throw unsupported(
          "Copilot keeps its todo list with a tool that runs any SQL, which a restricted run cannot have.",
          { option: "todos", conflicts: [settings.readOnly ? "readOnly" : "onlyMcpTools"] },
        );
      }
      if (settings.forkSession) {
        const fork = await request<Results["sessions.fork"]>("sessions.fork");
        if (typeof fork?.sessionId !== "string") throw new TypeError("the fork has no id");
        sessionId = fork.sessionId;
      }
      const method = settings.resume === undefined ? "session.create" : "session.resume";
      for (const warning of linkWarnings(settings, host)) channel.emit(warning);
      await request(method, sessionParams(settings, host));
      await applyGuards();
      // A session keeps the effort of its last turn, which was for that turn alone.
      if (settings.resume !== undefined && !settings.effort) {
        await request("session.options.update", { reasoningEffort: null });
      }
      if (Object.keys(settings.mcp).length > 0) await awaitServers();
    },
    async prompt({ text, attachments }) {
      turn = new TurnParser(sessionId);
      readingTodos = undefined;
      channel.emit({ type: "session", sessionId, model });
      const blobs = attachments.map(({ base64, mediaType }) => ({
        type: "blob",
        data: base64,
        mimeType: mediaType,
      }));
      await request("session.send", { prompt: text, attachments: blobs });
    },
    async steer(prompt) {
      const steered = turn;
      // Until Copilot has taken up the prompt, it loses a message that is to join it.
      await steered?.prompted;
      if (steered?.isOver !== false) throw new Error("The turn is over.");
      steered.steered.push(prompt);
      await request("session.send", { prompt, mode: "immediate" });
    },
    async compact() {
      turn = new TurnParser(sessionId);
      const { success } = (await request<{ success?: boolean }>("session.history.compact")) ?? {};
      channel.emit(
        success
          ? { type: "done" }
          : { type: "failed", message: "it could not compact the session." },
      );
    },
    async model() {
      const { modelId } = (await request<{ modelId?: string }>("session.model.getCurrent")) ?? {};
      return modelId === "auto" ? undefined : modelId;
    },
    async switchModel(chosen) {
      const modelId = chosen ?? defaultModel(host);
      if (!modelId) throw unsupported("Only a new session shows which model is the default.");
      await request("session.model.switchTo", { modelId, reasoningEffort: settings.effort });
      model = chosen;
    },
    async interrupt() {
      await request("session.abort");
    },
    answer(method, params: HookCall & UserQuestion) {
      if (method === "userInput.request") return answerQuestion(channel, params);
      return method === "hooks.invoke" ? hookReply(params, settings) : undefined;
    },
    *message({ method, params = {} }) {
      if (method !== "session.event" || !params.event) return;
      const { event } = params;
      if (event.type === "session.mcp_server_status_changed") {
        return yield* serverFailure(event.data.serverName, event.data);
      }
      if (!turn) return;
      // Copilot has denied the call, and would let the model try others.
      if (event.type === "hook.end" && settings.sandboxed) {
        const { hookType, error } = event.data;
        if (hookType === "preToolUse" && error?.source)
          return yield guardFailure(`${error.source}: ${error.message}`);
      }
      if (event.type === "session.todos_changed") readingTodos = reportTodos().catch(() => {});
      if (event.type === "session.idle" && readingTodos) {
        const ending = [...turn.read(event)];
        return void readingTodos.then(() => ending.forEach(channel.emit));
      }
      if (event.type !== "permission.requested") return yield* turn.read(event);
      if (event.data.resolvedByHook) return;
      respond(event.data, turn).catch(() =>
        channel.emit({ type: "failed", code: "Parse", message: "a question lacks a field." }),
      );
    },
  };
}
