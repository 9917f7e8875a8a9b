import {
  type AdapterEvent,
  type Channel,
  findFlag,
  type Host,
  type Prompt,
  type Protocol,
  type Settings,
  unsupported,
} from "@anyagent/core/adapter";
import { turnParser } from "./events.js";
import { explainExit } from "./failures.js";
import { type Dialog, type Line, type Model, type Response, rpc, type State } from "./messages.js";
import { freshState } from "./probes.js";
import { overdueNotice, questionTitle } from "./session.js";
import { linkWarnings } from "./settings.js";
import { toolCall } from "./tools.js";

const blockingDialogs = ["select", "confirm", "input", "editor"];

const nameOf = (model?: Model) => model && `${model.provider}/${model.id}`;

/** Pi silently drops an image, or changes an effort, that its model cannot take. */
function checkModel({ model, thinkingLevel }: State, prompt: Prompt, settings: Settings): void {
  const refusal = (gap: string) => unsupported(`pi's model ${model?.id} does not accept ${gap}.`);
  if (prompt.attachments.length > 0 && !model?.input?.includes("image")) throw refusal("images");
  const { effort } = settings;
  if (effort && effort !== thinkingLevel && !findFlag(settings, "--thinking")) {
    throw refusal(`effort "${effort}" (its nearest is "${thinkingLevel}")`);
  }
}

function promptCommand({ text, attachments }: Prompt, { slashCommands }: Settings) {
  return {
    // Commands, skills and templates are only seen at the very start.
    message: text.startsWith("/") && !slashCommands ? ` ${text}` : text,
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

  function onNotice(message: string): void {
    if (!message.startsWith(overdueNotice)) notices.push(message);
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

  function onDialog({ id, method, title, placeholder = "", message }: Dialog): void {
    const reply = (answer: object) =>
      channel.send({ type: "extension_ui_response", id, ...answer });
    if (title === questionTitle) {
      void channel
        .ask(toolCall(JSON.parse(placeholder)))
        .then((verdict) => reply({ value: verdict.allow ? "" : verdict.message }));
    } else if (blockingDialogs.includes(method)) {
      const warning = `An extension asked "${title}". Nobody can answer it, so it was cancelled.`;
      channel.emit({ type: "warning", message: warning });
      reply({ cancelled: true });
    } else if (method === "notify" && message) onNotice(message);
  }

  return {
    rpc,
    async open() {
      for (const warning of linkWarnings(settings, host)) channel.emit(warning);
      if (settings.resume && !(settings.model && settings.effort)) await restoreDefaults();
      if (Object.keys(settings.mcp).length > 0) await awaitServers();
      else if (settings.live) await getState();
    },
    async prompt(prompt) {
      const state = await getState();
      const { sessionId, model } = state;
      channel.emit({ type: "session", sessionId, model: nameOf(model) });
      // Pi also takes part of an id. Core has failed the turn, and that session must not get it.
      if (resuming && resuming !== sessionId) return;
      resuming = undefined;
      checkModel(state, prompt, settings);
      parse = turnParser();
      notices = [];
      const command = promptCommand(prompt, settings);
      const response = await request("prompt", command);
      if (response.data?.disposition !== "handled") return;
      channel.emit(handled(response, command.message.startsWith("/")));
    },
    interrupt: () => channel.send({ type: "abort" }),
    message(line) {
      if (line.type === "extension_ui_request") onDialog(line);
      return parse(line);
    },
    exit: explainExit,
  };
}
