import {
  type Channel,
  controlRpc,
  findFlag,
  type Host,
  type Prompt,
  type Protocol,
  type Settings,
  type Verdict,
} from "@anyagent/core/adapter";
import { turnParser } from "./events.js";
import type { ControlRequest, Line, SettingsReport } from "./messages.js";
import { toolCall, unaskedTools } from "./tools.js";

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

  /** Claude resumes with the model of the last turn, whatever the user's settings say. */
  async function selectDefaultModel(): Promise<void> {
    const isChosen = settings.model ?? findFlag(settings, "--model", "--agent");
    if (isChosen || host.env.ANTHROPIC_MODEL) return;
    const { effective } = await channel.request<SettingsReport>("get_settings");
    if (!effective || effective.env?.ANTHROPIC_MODEL) return;
    await channel.request("apply_flag_settings", { settings: { model: effective.model ?? null } });
  }

  async function answer(_method: string, request: ControlRequest): Promise<unknown> {
    const callId = request.tool_use_id;
    if (request.subtype === "hook_callback") {
      const { tool_name: name, tool_input: input } = request.input;
      // A subagent with `isolation` gets a branch and a checkout of its own.
      if (unaskedTools.includes(name) && !input.isolation) return {};
      const verdict = await channel.ask(toolCall(callId, name, input));
      // An approval is no decision for Claude, so the user's own deny rules still apply.
      if (verdict.allow) approved.add(callId);
      const denial = !verdict.allow && {
        permissionDecision: "deny",
        permissionDecisionReason: verdict.message,
      };
      return { hookSpecificOutput: { hookEventName: "PreToolUse", ...denial } };
    }
    if (request.subtype !== "can_use_tool") return undefined;
    const { tool_name: name, input } = request;
    const verdict: Verdict = approved.delete(callId)
      ? { allow: true }
      : await channel.ask(toolCall(callId, name, input));
    return verdict.allow
      ? { behavior: "allow", updatedInput: input }
      : { behavior: "deny", message: verdict.message };
  }

  return {
    rpc: controlRpc,
    async open() {
      // The handshake is optional, and a single run is quicker without it.
      if (settings.approvals) await channel.request("initialize", { hooks });
      else if (settings.live) await channel.request("initialize");
      if (settings.resume !== undefined) await selectDefaultModel();
    },
    prompt(prompt) {
      const uuid = host.randomId();
      parse = turnParser(uuid);
      approved.clear();
      channel.send({ ...userMessage(prompt, settings), uuid });
    },
    interrupt: () => void channel.request("interrupt"),
    answer,
    message: (line) => parse(line),
  };
}
