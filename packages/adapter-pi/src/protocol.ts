import {
  type AdapterEvent,
  type AnyAgentError,
  type Channel,
  escapeCommand,
  findFlag,
  guardFailure,
  type Host,
  isCrash,
  type Prompt,
  type Protocol,
  type Settings,
  unsupported,
} from "@anyagent/core/adapter";
import { turnParser } from "./events.js";
import { explainExit } from "./failures.js";
import { objectionTo } from "./footprint.js";
import { type Dialog, type Line, type Model, type Response, rpc, type State } from "./messages.js";
import { freshState } from "./probes.js";
import { answerDialog } from "./questions.js";
import { overdueNotice, permissionTitle, thrownNotice } from "./session.js";
import { linkWarnings } from "./settings.js";
import { toolCall } from "./tools.js";

const blockingDialogs = ["select", "confirm", "input", "editor"];

const nameOf = (model?: Model) => model && `${model.provider}/${model.id}`;

/** Pi silently drops an image, or changes an effort, that its model cannot take. */
function checkModel({ model, thinkingLevel }: State, prompt: Prompt, settings: Settings): void {
  const refusal = (option: string, gap: string) =>
    unsupported(`pi's model ${model?.id} does not accept ${gap}.`, { option });
  if (prompt.attachments.length > 0 && !model?.input?.includes("image"))
    throw refusal("attachments", "images");
  const { effort } = settings;
  if (effort && effort !== thinkingLevel && !findFlag(settings, "--thinking")) {
    throw refusal("effort", `effort "${effort}" (its nearest is "${thinkingLevel}")`);
  }
}

function promptCommand({ text, attachments }: Prompt, { slashCommands }: Settings) {
  return {
    message: slashCommands ? text : escapeCommand(text),
    images: attachments.map((file) => ({
      type: "image",
      mimeType: file.mediaType,
      data: file.base64,
    })),
  };
}

export function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Line> {
  const request = channel.request<Response>;
  let parse = turnParser();
  let resuming = settings.forkSession ? undefined : settings.resume;
  /** What extensions have told the user since the latest prompt. */
  let notices: string[] = [];
  let awaitsServers = false;
  let prompting: Promise<void> | undefined;
  /** What the user has sent in this turn and Pi has yet to take up. The prompt itself has no text. */
  let queued: { text?: string }[] = [];
  let firstState: State | undefined;

  const getState = async () => (await request("get_state")).data as State;

  /** A session keeps the model and effort of its last turn, which were for that turn alone. */
  async function restoreDefaults(): Promise<void> {
    const fresh = freshState(settings, host);
    // If both processes fail to start, the run's own exit gives the reason, so it is heard first.
    fresh.catch(() => {});
    const kept = await getState();
    const { model, thinkingLevel } = await fresh;
    if (resuming && resuming !== kept.sessionId) return;
    if (!model || model.provider === "unknown") return;
    if (nameOf(model) !== nameOf(kept.model)) {
      await request("set_model", { provider: model.provider, modelId: model.id });
    }
    if (!settings.effort) await request("set_thinking_level", { level: thinkingLevel });
  }

  /** A prompt waits only 10 s for the servers. This command waits until each has started or failed. */
  async function awaitServers(): Promise<void> {
    awaitsServers = true;
    await request("prompt", { message: "/mcp" });
    awaitsServers = false;
  }

  function onThrow(error: string): void {
    if (settings.sandboxed && isCrash(error)) channel.emit(guardFailure(error));
  }

  function onNotice(message: string): void {
    if (message.startsWith(thrownNotice)) onThrow(message.slice(thrownNotice.length));
    else if (!message.startsWith(overdueNotice)) notices.push(message);
    else if (awaitsServers) {
      const server = message.slice(overdueNotice.length);
      channel.emit({ type: "mcp-failed", server, message: "it did not answer within a minute." });
    }
  }

  /** An extension took the prompt, so no turn follows. */
  function handled(raw: Response, isCommand: boolean): AdapterEvent {
    if (isCommand) return { type: "done", raw };
    const message = ["an extension kept the prompt from the model.", ...notices].join(" ");
    return { type: "failed", reason: "blocked", message, raw };
  }

  function onDialog(dialog: Dialog): void {
    const { id, method, title, placeholder = "", message } = dialog;
    const reply = (answer: object) =>
      channel.send({ type: "extension_ui_response", id, ...answer });
    if (title === permissionTitle) {
      void channel
        .ask(toolCall(JSON.parse(placeholder)))
        .then((verdict) => reply({ value: verdict.allow ? "" : verdict.message }));
    } else if (blockingDialogs.includes(method) && settings.questions) {
      void answerDialog(channel, dialog).then(reply);
    } else if (blockingDialogs.includes(method)) {
      const warning = `An extension asked "${title}". Nobody can answer it, so it was cancelled.`;
      channel.emit({ type: "warning", message: warning });
      reply({ cancelled: true });
    } else if (method === "notify" && message) onNotice(message);
  }

  async function start(prompt: Prompt): Promise<void> {
    const state = await getState();
    const { sessionId, model } = state;
    channel.emit({ type: "session", sessionId, model: nameOf(model) });
    // Pi also takes part of an id. Core has failed the turn, and that session must not get it.
    if (resuming && resuming !== sessionId) return;
    resuming = undefined;
    checkModel(state, prompt, settings);
    const objection = settings.sandboxed && model && objectionTo(model.provider, host);
    if (objection) throw unsupported(objection, { option: "sandbox" });
    parse = turnParser(model?.contextWindow);
    queued = [{}];
    notices = [];
    const command = promptCommand(prompt, settings);
    const response = await request("prompt", command);
    if (response.data?.disposition !== "handled") return;
    channel.emit(handled(response, command.message.startsWith("/")));
  }

  return {
    rpc,
    async open() {
      for (const warning of linkWarnings(settings, host)) channel.emit(warning);
      if (settings.resume && !(settings.model && settings.effort)) await restoreDefaults();
      if (Object.keys(settings.mcp).length > 0) await awaitServers();
      if (settings.live) firstState = await getState();
    },
    prompt(prompt) {
      prompting = start(prompt);
      return prompting;
    },
    // Unlike a second prompt, this never starts a turn. Core ends a process that still holds one.
    async steer(text) {
      await prompting;
      const message = { text };
      queued.push(message);
      const { data } = await request("steer", { message: escapeCommand(text) });
      if (data?.disposition === "handled") queued = queued.filter((each) => each !== message);
    },
    model: async () => nameOf((await getState()).model),
    async compact() {
      parse = turnParser();
      await request("compact").catch((error: AnyAgentError) => {
        if (!/nothing to compact|already compacted/i.test(error.message)) throw error;
      });
      channel.emit({ type: "done" });
    },
    async switchModel(chosen) {
      const name = chosen ?? (settings.model ? undefined : nameOf(firstState?.model));
      const [, provider, modelId] = /^([^/]+)\/(.+)$/.exec(name ?? "") ?? [];
      if (!modelId || findFlag(settings, "--model"))
        throw unsupported("Only a new Pi can find that model.");
      await request("set_model", { provider, modelId });
      await request("set_thinking_level", { level: settings.effort ?? firstState?.thinkingLevel });
    },
    interrupt() {
      if (queued.length > 0) void request("clear_queue");
      channel.send({ type: "abort" });
    },
    *message(line) {
      if (line.type === "extension_ui_request") onDialog(line);
      // Pi goes on with the prompt that such an extension might have kept from the model.
      if (line.type === "extension_error" && line.event === "input") onThrow(line.error);
      yield* parse(line);
      const { text } =
        (line.type === "message_end" && line.message.role === "user" && queued.shift()) || {};
      if (text !== undefined) yield { type: "steer", text };
    },
    exit: explainExit,
  };
}
