import { type AcpSession, acpProtocol } from "@anyagent/acp";
import {
  AnyAgentError,
  type Channel,
  type Host,
  isRecord,
  type Protocol,
  parseJson,
  type Settings,
} from "@anyagent/core";
import { Extensions } from "./extensions.js";
import { errorInText, failure } from "./failures.js";
import { modeFor } from "./invocation.js";
import { harmlessTools, toolCall } from "./tools.js";
import { TurnUsage, type UsageNotice } from "./usage.js";

interface Message {
  method?: string;
  params?: { update: UsageNotice };
  result?: { _meta?: { extensionResults?: { name: string; success: boolean; error?: string }[] } };
}

/** Providers that hand the turn to another coding agent, which brings its own tools. */
const agentProvider = /^(claude-code|codex|gemini-cli|cursor-agent)$|-acp$/;
/** A subagent never asks, and the second tool could switch subagents back on. */
const waysRoundApproval = ["delegate", "extensionmanager__manage_extensions"];
const declined = "The user has declined to run this tool.";

async function applyOptions(session: AcpSession, settings: Settings): Promise<void> {
  const { readOnly, onlyMcpTools, approvals, model, effort, systemPrompt } = settings;
  const provider = session.current("provider") ?? "";
  if ((readOnly || onlyMcpTools || approvals) && agentProvider.test(provider)) {
    const message = `goose cannot restrict the tools of its provider "${provider}", which is another agent. Run that agent directly.`;
    throw new AnyAgentError("UnsupportedCapability", message);
  }
  // A resumed session comes back in the mode that it last had.
  const mode = modeFor(settings);
  if (session.current("mode") !== mode) await session.select("mode", mode);
  if (model !== undefined) await session.select("model", model);
  if (effort !== undefined) await session.select("thought_level", effort);
  if (systemPrompt === undefined) return;
  const addition = { mode: "append", key: "anyagent", text: systemPrompt };
  await session.request("_goose/unstable/session/system-prompt/set", addition);
}

/** goose leaves an image out, with no error, unless it knows that the model has vision. */
async function requireVision(session: AcpSession): Promise<void> {
  const { data } = (await session.request("_goose/unstable/session/export")) as { data?: string };
  const saved = parseJson(data);
  const model = isRecord(saved) ? saved.model_config : undefined;
  if (isRecord(model) && model.supports_vision === true) return;
  const message = `goose would not send an image to ${session.current("model")}, which it does not know to have vision.`;
  throw new AnyAgentError("UnsupportedCapability", message);
}

export function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Message> {
  const extensions = new Extensions(settings, host);
  const usage = new TurnUsage();
  let opened: AcpSession;
  const acp = acpProtocol(channel, settings, host, {
    // Only here: goose would also read a file for editing through us, and lose its BOM.
    servesReads: settings.readOnly,
    clientMeta: { goose: { customNotifications: true } },
    commandStart: /^\s*[/!]/,
    sessionParams: extensions.sessionParams,
    prepare: (request) => extensions.inspect(request),
    extraServers: () => extensions.standIns(),
    async configure(session) {
      opened = session;
      await extensions.apply(session);
      await applyOptions(session, settings);
    },
    rewrite: (update) => (update.sessionUpdate === "usage_update" ? undefined : update),
    toolCall,
    toolResult: (_call, guess) => ({
      ...guess,
      denied: guess.isError && guess.output.startsWith(declined),
    }),
    permit({ nativeName }) {
      if (harmlessTools.includes(nativeName)) return "allow";
      return settings.approvals && waysRoundApproval.includes(nativeName) ? "deny" : undefined;
    },
    errorInText,
    failure,
    tokens: () => usage.soFar,
    cost: false,
  });
  const warnings: string[] = [];

  return {
    ...acp,
    async prompt(prompt) {
      if (prompt.attachments.length > 0) await requireVision(opened);
      usage.startTurn();
      for (const message of warnings.splice(0)) channel.emit({ type: "warning", message });
      return acp.prompt(prompt);
    },
    *message(message) {
      if (message.method === "_goose/unstable/session/update" && message.params) {
        usage.note(message.params.update);
        const { soFar } = usage;
        if (soFar) yield { type: "usage", usage: soFar };
      }
      for (const { name, success, error } of message.result?._meta?.extensionResults ?? []) {
        if (success || !Object.hasOwn(settings.mcp, name)) continue;
        warnings.push(`The MCP server "${name}" did not start: ${error}`);
      }
      yield* acp.message(message) ?? [];
    },
  };
}
