import {
  type AdapterEvent,
  AnyAgentError,
  type Channel,
  type Prompt,
  type Protocol,
  type Settings,
} from "@anyagent/core";
import { questionTitle } from "./extension.js";
import { explainExit, failure } from "./failures.js";
import type { Dialog, Line, Response, State } from "./lines.js";
import { turnParser } from "./parse.js";
import { toolCall } from "./tools.js";

const blockingDialogs = ["select", "confirm", "input", "editor"];

/** Pi silently drops an image, or changes an effort, that its model cannot take. */
function checkModel({ model, thinkingLevel }: State, prompt: Prompt, settings: Settings): void {
  const refusal = (gap: string) =>
    new AnyAgentError("UnsupportedCapability", `pi's model ${model?.id} does not accept ${gap}.`);
  if (prompt.attachments.length > 0 && !model?.input?.includes("image")) throw refusal("images");
  const { effort, extraArgs } = settings;
  if (effort && effort !== thinkingLevel && !extraArgs.includes("--thinking")) {
    throw refusal(`effort "${effort}" (its nearest is "${thinkingLevel}")`);
  }
}

function promptCommand({ text, attachments }: Prompt, { slashCommands }: Settings) {
  return {
    type: "prompt",
    // Commands, skills and templates are only seen at the very start.
    message: text.startsWith("/") && !slashCommands ? ` ${text}` : text,
    images: attachments.map((file) => ({
      type: "image",
      mimeType: file.mediaType,
      data: file.base64,
    })),
  };
}

export function protocol(channel: Channel, settings: Settings): Protocol<Line> {
  let parse = turnParser();
  let onState: (state: State) => void = () => {};
  let resuming = settings.forkSession ? undefined : settings.resume;

  const getState = () =>
    new Promise<State>((resolve) => {
      onState = resolve;
      channel.send({ type: "get_state" });
    });

  function* onResponse(response: Response): Generator<AdapterEvent> {
    const { command, success, error = `${command} failed.`, data } = response;
    if (!success) yield { type: "failed", ...failure(error), raw: response };
    else if (command === "get_state" && data) onState(data);
    // An extension took the prompt, so no turn follows.
    else if (data?.disposition === "handled") yield { type: "done", raw: response };
  }

  function onDialog({ id, method, title, placeholder = "" }: Dialog): void {
    const reply = (answer: object) =>
      channel.send({ type: "extension_ui_response", id, ...answer });
    if (title === questionTitle) {
      void channel
        .ask(toolCall(JSON.parse(placeholder)))
        .then((verdict) => reply({ value: verdict.allow ? "" : verdict.message }));
    } else if (blockingDialogs.includes(method)) reply({ cancelled: true });
  }

  return {
    async open() {
      if (settings.live) await getState();
    },
    async prompt(prompt) {
      const state = await getState();
      const { sessionId, model } = state;
      channel.emit({ type: "session", sessionId, model: model && `${model.provider}/${model.id}` });
      // Pi also takes part of an id. Core has failed the turn, and that session must not get it.
      if (resuming && resuming !== sessionId) return;
      resuming = undefined;
      checkModel(state, prompt, settings);
      parse = turnParser();
      channel.send(promptCommand(prompt, settings));
    },
    interrupt: () => channel.send({ type: "abort" }),
    message(line) {
      if (line.type === "response") return onResponse(line);
      if (line.type === "extension_ui_request") onDialog(line);
      return parse(line);
    },
    exit: explainExit,
  };
}
