import type { Channel, Prompt, Protocol, Settings } from "@anyagent/core";
import type { ControlRequest, Line } from "./lines.js";
import { turnParser } from "./parse.js";
import { harmlessTools, toolCall } from "./tools.js";

export const controlRequest = (request: { subtype: string; hooks?: unknown }) => ({
  type: "control_request",
  request_id: request.subtype,
  request,
});

// An allow rule skips the permission question. A hook sees every call first, and can force it.
const hooks = { PreToolUse: [{ hookCallbackIds: ["every-call"] }] };
const forceQuestion = {
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "ask" },
};

function userMessage({ text, attachments }: Prompt, { slashCommands }: Settings) {
  const files = attachments.map(({ kind, mediaType, base64 }) => ({
    type: kind === "pdf" ? "document" : "image",
    source: { type: "base64", media_type: mediaType, data: base64 },
  }));
  const content = files.length > 0 ? [...files, { type: "text", text }] : text;
  // `client_composed` stops Claude from running `/commands` and inlining `@files`.
  return { type: "user", message: { role: "user", content }, client_composed: !slashCommands };
}

export function protocol(channel: Channel, settings: Settings): Protocol<Line> {
  let parse = turnParser();
  let onInitialized: (error?: string) => void = () => {};

  async function answer(request: ControlRequest): Promise<unknown> {
    if (request.subtype === "hook_callback") {
      return harmlessTools.has(request.input.tool_name) ? {} : forceQuestion;
    }
    if (request.subtype !== "can_use_tool") throw new Error("Not supported.");
    const { tool_use_id: callId, tool_name: name, input } = request;
    const verdict = await channel.ask(toolCall(callId, name, input));
    return verdict.allow
      ? { behavior: "allow", updatedInput: input }
      : { behavior: "deny", message: verdict.message };
  }

  function respond(request_id: string, request: ControlRequest): void {
    void answer(request)
      .then(
        (response) => ({ subtype: "success", request_id, response }),
        (error: Error) => ({ subtype: "error", request_id, error: error.message }),
      )
      .then((response) => channel.send({ type: "control_response", response }));
  }

  return {
    // The handshake is optional, and a single run is quicker without it.
    async open() {
      if (!settings.approvals && !settings.live) return;
      channel.send(controlRequest({ subtype: "initialize", ...(settings.approvals && { hooks }) }));
      await new Promise<void>((resolve, reject) => {
        onInitialized = (error) => (error ? reject(new Error(error)) : resolve());
      });
    },
    prompt(prompt) {
      parse = turnParser();
      channel.send(userMessage(prompt, settings));
    },
    interrupt: () => channel.send(controlRequest({ subtype: "interrupt" })),
    message(line) {
      if (line.type === "control_request") respond(line.request_id, line.request);
      if (line.type === "control_response" && line.response.request_id === "initialize") {
        onInitialized(line.response.error);
      }
      return parse(line);
    },
  };
}
