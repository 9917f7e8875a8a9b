import {
  type Channel,
  controlRpc,
  findFlag,
  guardFailure,
  type Host,
  type Prompt,
  type Protocol,
  type Settings,
  stringOf,
  unsupported,
} from "@anyagent/core/adapter";
import { Approvals, ownHooks } from "./approvals.js";
import { turnParser } from "./events.js";
import { isFailedGuard } from "./guards.js";
import type {
  ContextUsage,
  ControlRequest,
  Handshake,
  HooksListing,
  Line,
  SettingsReport,
} from "./messages.js";
import { LiveOutput } from "./output.js";
import { checkSignInHidden, hidesSignIn } from "./private-sign-in.js";
import { checkHandshake } from "./refuse.js";
import { asSteerId } from "./transcript.js";
import { SessionTotals } from "./usage.js";

function userMessage({ text, attachments }: Prompt, slashCommands: boolean) {
  const files = attachments.map(({ kind, mediaType, base64 }) => ({
    type: kind === "pdf" ? "document" : "image",
    source: { type: "base64", media_type: mediaType, data: base64 },
  }));
  const content = files.length > 0 ? [...files, { type: "text", text }] : text;
  // `client_composed` stops Claude from running `/commands` and inlining `@files`.
  return { type: "user", message: { role: "user", content }, client_composed: !slashCommands };
}

export function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Line> {
  const approvals = new Approvals(channel, settings);
  const modelFlag = findFlag(settings, "--model", "--agent");
  const queued = new Map<string, string>();
  const output = new LiveOutput(channel, host);
  const isResumed = settings.resume ?? findFlag(settings, "--resume", "-r", "--continue", "-c");
  const totals = new SessionTotals(!isResumed);
  let parse = turnParser({ totals });
  let user: SettingsReport["effective"];
  let version: string | undefined;
  let window: ContextUsage | undefined;

  const modelVariable = () => user?.env?.ANTHROPIC_MODEL || host.env.ANTHROPIC_MODEL || undefined;

  /** `set_model` would first try the model with a request. */
  async function selectModel(chosen: string | undefined): Promise<void> {
    const model = chosen ?? modelVariable() ?? user?.model ?? null;
    await channel.request("apply_flag_settings", { settings: { model } });
    window = undefined;
  }

  function send(prompt: Prompt, slashCommands: boolean, uuid = host.randomId()): string {
    channel.send({ ...userMessage(prompt, slashCommands), uuid });
    return uuid;
  }

  /** Without `detail`, Claude would count tokens with dozens of requests. */
  function learnWindow(): void {
    window = {};
    const asking = channel.request<ContextUsage>("get_context_usage", { detail: "summary" });
    asking.then((reply) => Object.assign(window ?? {}, reply)).catch(() => {});
  }

  return {
    rpc: controlRpc,
    version: () => version,
    async open() {
      // Not awaited: if a release has no answer to it, core asks for `--version`.
      channel
        .request<{ version?: unknown }>("get_binary_version")
        .then((reply) => {
          version = stringOf(reply.version);
        })
        .catch(() => {});
      const [handshake, report, hooks] = await Promise.all([
        // Without its text, a subagent's last reply would not show, and so neither would its tokens.
        channel.request<Handshake>("initialize", {
          hooks: ownHooks(settings),
          forwardSubagentText: true,
        }),
        channel.request<SettingsReport>("get_settings"),
        settings.approvals || hidesSignIn(host)
          ? channel.request<HooksListing>("get_hooks_listing")
          : undefined,
      ]);
      checkHandshake(settings, handshake, report, hooks);
      checkSignInHidden(settings, host, report, hooks);
      if (hidesSignIn(host))
        approvals.loaded = [...(handshake.commands ?? []), ...(handshake.agents ?? [])].map(
          ({ name }) => name,
        );
      approvals.askRules = report.effective?.permissions?.ask ?? [];
      approvals.hasRival = hooks?.hooks.some(({ event }) => event === "PermissionRequest") ?? false;
      user = report.effective;
      // Claude resumes with the model of the last turn, whatever the user's settings say.
      const isChosen = settings.model ?? modelFlag ?? modelVariable();
      if (settings.resume !== undefined && user && !isChosen) await selectModel(undefined);
    },
    prompt(prompt) {
      approvals.forget();
      const promptId = send(prompt, settings.slashCommands);
      parse = turnParser({ promptId, queued, totals, contextWindow: () => window?.maxTokens });
      if (!window) learnWindow();
    },
    steer: (text) =>
      queued.set(send({ text, attachments: [] }, false, asSteerId(host.randomId())), text),
    compact() {
      const promptId = send({ text: "/compact", attachments: [] }, true);
      parse = turnParser({ promptId, totals });
    },
    model: async () => (await channel.request<SettingsReport>("get_settings")).applied?.model,
    switchModel(model) {
      if (modelFlag) throw unsupported("The model is chosen in extraArgs.");
      return selectModel(model);
    },
    interrupt: () => void channel.request("interrupt", { cancel_queued: true }),
    answer: (_method, request: ControlRequest) => approvals.answer(request),
    message(line) {
      if (line.type === "system") approvals.noteHook(line);
      // A project's or a plugin's guard cannot be made to fail closed, and Claude would go on.
      if (settings.sandboxed && line.type === "system" && line.subtype === "hook_response") {
        if (isFailedGuard(line)) return [guardFailure(`${line.hook_name}: ${line.stderr}`)];
      }
      const events = parse(line);
      // Nearly every line is a piece of text.
      if (line.type === "stream_event" || !events) return events;
      const list = [...events];
      for (const event of list) output.note(event);
      return list;
    },
  };
}
