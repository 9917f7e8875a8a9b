import {
  type Channel,
  findFlag,
  type Host,
  type Prompt,
  type Protocol,
  type Settings,
  type Verdict,
} from "@anyagent/core";
import type { ControlRequest, ControlResponse, Line } from "./lines.js";
import { turnParser } from "./parse.js";
import { toolCall, unaskedTools } from "./tools.js";

type Request = { subtype: string; hooks?: unknown; settings?: unknown };

export const controlRequest = (request: Request) => ({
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

export function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Line> {
  const approved = new Set<string>();
  let parse = turnParser();
  const awaited = new Map<string, (response: ControlResponse) => void>();

  const request = (body: Request) =>
    new Promise<ControlResponse>((resolve) => {
      awaited.set(body.subtype, resolve);
      channel.send(controlRequest(body));
    });

  /** Claude resumes with the model of the last turn, whatever the user's settings say. */
  async function selectDefaultModel(): Promise<void> {
    const isChosen = settings.model ?? findFlag(settings, "--model", "--agent");
    if (isChosen || host.env.ANTHROPIC_MODEL) return;
    const { effective } = (await request({ subtype: "get_settings" })).response ?? {};
    if (!effective || effective.env?.ANTHROPIC_MODEL) return;
    await request({ subtype: "apply_flag_settings", settings: { model: effective.model ?? null } });
  }

  async function answer(request: ControlRequest): Promise<unknown> {
    const callId = request.tool_use_id;
    if (request.subtype === "hook_callback") {
      const { tool_name: name, tool_input: input } = request.input;
      // A subagent with `isolation` gets a branch and a checkout of its own.
      if (unaskedTools.has(name) && !input.isolation) return {};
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
    async open() {
      // The handshake is optional, and a single run is quicker without it.
      if (settings.approvals || settings.live) {
        const { error } = await request({
          subtype: "initialize",
          ...(settings.approvals && { hooks }),
        });
        if (error) throw new Error(error);
      }
      if (settings.resume !== undefined) await selectDefaultModel();
    },
    prompt(prompt) {
      const uuid = host.randomId();
      parse = turnParser(uuid);
      approved.clear();
      channel.send({ ...userMessage(prompt, settings), uuid });
    },
    interrupt: () => channel.send(controlRequest({ subtype: "interrupt" })),
    message(line) {
      if (line.type === "control_request") respond(line.request_id, line.request);
      if (line.type === "control_response") awaited.get(line.response.request_id)?.(line.response);
      return parse(line);
    },
  };
}
