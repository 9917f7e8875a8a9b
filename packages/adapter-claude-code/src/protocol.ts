import {
  type Channel,
  controlRpc,
  findFlag,
  type Host,
  type Prompt,
  type Protocol,
  type Settings,
  unsupported,
} from "@anyagent/core/adapter";
import { Approvals, ownHooks } from "./approvals.js";
import { turnParser } from "./events.js";
import type { ControlRequest, Handshake, HooksListing, Line, SettingsReport } from "./messages.js";
import { objection } from "./refuse.js";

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
  const approvals = new Approvals(channel, settings);
  let parse = turnParser();

  /** Claude resumes with the model of the last turn, whatever the user's settings say. */
  async function selectDefaultModel({ effective }: SettingsReport): Promise<void> {
    const isChosen = settings.model ?? findFlag(settings, "--model", "--agent");
    if (isChosen || host.env.ANTHROPIC_MODEL) return;
    if (!effective || effective.env?.ANTHROPIC_MODEL) return;
    await channel.request("apply_flag_settings", { settings: { model: effective.model ?? null } });
  }

  return {
    rpc: controlRpc,
    async open() {
      const [handshake, report, hooks] = await Promise.all([
        channel.request<Handshake>("initialize", settings.approvals ? { hooks: ownHooks } : {}),
        channel.request<SettingsReport>("get_settings"),
        settings.approvals ? channel.request<HooksListing>("get_hooks_listing") : undefined,
      ]);
      const reason = objection(settings, handshake, report, hooks);
      if (reason) throw unsupported(reason);
      approvals.askRules = report.effective?.permissions?.ask ?? [];
      approvals.hasRival = hooks?.hooks.some(({ event }) => event === "PermissionRequest") ?? false;
      if (settings.resume !== undefined) await selectDefaultModel(report);
    },
    prompt(prompt) {
      const uuid = host.randomId();
      parse = turnParser(uuid);
      approvals.forget();
      channel.send({ ...userMessage(prompt, settings), uuid });
    },
    interrupt: () => void channel.request("interrupt"),
    answer: (_method, request: ControlRequest) => approvals.answer(request),
    message: (line) => parse(line),
  };
}
