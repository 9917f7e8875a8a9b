import type { Channel, Prompt, Protocol, Settings, Verdict } from "@anyagent/core";
import type { ControlRequest, Line } from "./lines.js";
import { turnParser } from "./parse.js";
import { harmlessTools, toolCall } from "./tools.js";

export const controlRequest = (request: { subtype: string; hooks?: unknown }) => ({
  type: "control_request",
  request_id: request.subtype,
  request,
});

// A project's allow rule or hook can answer the permission question in our place. A hook of our
// own sees every call first, and its "deny" is final. One that times out is passed over.
const hooks = { PreToolUse: [{ hookCallbackIds: ["every-call"], timeout: 2_000_000 }] };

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
  const approved = new Set<string>();
  let parse = turnParser();
  let onInitialized: (error?: string) => void = () => {};

  async function answer(request: ControlRequest): Promise<unknown> {
    const callId = request.tool_use_id;
    if (request.subtype === "hook_callback") {
      const { tool_name: name, tool_input: input } = request.input;
      // A subagent with `isolation` gets a branch and a checkout of its own.
      if (harmlessTools.has(name) && !input.isolation) return {};
      const verdict = await channel.ask(toolCall(callId, name, input));
      // An approval is no decision for Claude, so the user's own deny rules still apply.
      if (verdict.allow) approved.add(callId);
      const denial = !verdict.allow && {
        permissionDecision: "deny",
        permissionDecisionReason: verdict.message,
      };
      return { hookSpecificOutput: { hookEventName: "PreToolUse", ...denial } };
    }
    if (request.subtype !== "can_use_tool") throw new Error("Not supported.");
    const { tool_name: name, input } = request;
    const verdict: Verdict = approved.delete(callId)
      ? { allow: true }
      : await channel.ask(toolCall(callId, name, input));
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
      approved.clear();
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
