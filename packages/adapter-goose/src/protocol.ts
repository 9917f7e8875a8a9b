import { resolve } from "node:path";
import { type AcpSession, type AcpToolCall, acpProtocol } from "@anyagent/acp";
import {
  type Channel,
  type Host,
  type Protocol,
  parseJson,
  type Settings,
  stringOf,
  supervisingOption,
  type ToolCall,
  unsupported,
  valueAt,
} from "@anyagent/core/adapter";
import { Extras, type Update } from "./events.js";
import { errorInText, failure, logEntry, loginIn, providerWordsIn, retriesIn } from "./failures.js";
import { guardBehind, holdsBack, isRefusal, noRules, readRules } from "./guards.js";
import { modeFor } from "./launch.js";
import { Extensions } from "./session.js";
import { recentLogs, usersInstructions } from "./settings.js";
import { changesIn, harmlessTools, planIn, toolCall } from "./tools.js";
import { TurnUsage, type UsageNotice } from "./usage.js";

interface Message {
  method?: string;
  params?: { sessionId?: string; update: UsageNotice & Update };
}

/** Providers that hand the turn to another coding agent, which brings its own tools. */
const agentProvider = /^(claude-code|codex|gemini-cli|cursor-agent)$|-acp$/;
/** A subagent never asks, and the second tool could switch subagents back on. */
const waysRoundApproval = ["delegate", "extensionmanager__manage_extensions"];

/** goose's words in place of the model's, when the token limit cut a reply. */
const isFiller = (update: object) => valueAt(update, "_meta", "goose", "fallbackContent") === true;

const serverStartSeconds = 60;

async function applyOptions(
  session: AcpSession,
  settings: Settings,
  host: Host,
  asks: boolean,
): Promise<void> {
  const { supervised, trustProject, model, effort, systemPrompt } = settings;
  const provider = session.current("provider") ?? "";
  if ((supervised || !trustProject) && agentProvider.test(provider)) {
    const message = `goose cannot restrict the tools of its provider "${provider}", which is another agent. Run that agent directly.`;
    throw unsupported(message, { option: supervisingOption(settings) ?? "trustProject" });
  }
  // A resumed session comes back in the mode that it last had.
  const mode = modeFor(asks);
  if (session.current("mode") !== mode) await session.select("mode", mode);
  await session.selectOrReset("model", model);
  await session.selectOrReset("thought_level", effort);
  const text = [...(trustProject ? [] : usersInstructions(host)), systemPrompt]
    .filter(Boolean)
    .join("\n\n");
  if (!text) return;
  const addition = { mode: "append", key: "anyagent", text };
  await session.request("_goose/unstable/session/system-prompt/set", addition);
}

/** goose leaves an image out, with no error, unless it knows that the model has vision. */
async function requireVision(session: AcpSession): Promise<void> {
  const { data } = (await session.request("_goose/unstable/session/export")) as { data?: string };
  if (valueAt(parseJson(data), "model_config", "supports_vision") === true) return;
  const message = `goose would not send an image to ${session.current("model")}, which it does not know to have vision.`;
  throw unsupported(message, { option: "attachments" });
}

export function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Message> {
  const extensions = new Extensions(settings, host);
  const usage = new TurnUsage();
  const earlierLog = recentLogs(host).at(-1) ?? "";
  let providerWords: string | undefined;
  /** The message that made the latest tool calls. */
  let callingMessage: unknown;
  let opened: AcpSession | undefined;
  let rules = noRules;
  const extras = new Extras();
  /** goose names each turn soon after its prompt. */
  let runId = Promise.resolve("");
  let onRunId: ((id: string) => void) | undefined;
  /** goose heeds the user's rules only in the mode in which it asks about every other call. */
  const asks = () => settings.approvals || holdsBack(rules);

  function permit({ nativeName }: ToolCall, native: AcpToolCall) {
    if (waysRoundApproval.includes(nativeName)) return asks() ? "deny" : "allow";
    const isFree = harmlessTools.includes(nativeName) && !guardBehind(nativeName, native, rules);
    return isFree ? "allow" : undefined;
  }

  function silentServers(): string | undefined {
    const names = extensions.awaitedServers.map((name) => `"${name}"`);
    if (opened || names.length === 0) return undefined;
    return `the extension ${names.join(" or ")} in its config.yaml has not answered in ${serverStartSeconds} s. Repair it, or turn it off.`;
  }

  /** goose does not repeat a file's text that it got from us. */
  const reads = new Map<string, string | undefined>();
  function takeRead(given: unknown): string | undefined {
    const path = resolve(host.cwd, String(given));
    const text = reads.get(path);
    reads.delete(path);
    return text;
  }

  const acp = acpProtocol(channel, settings, host, {
    // Only here: goose would also read a file for editing through us, and lose its BOM.
    servesReads: settings.readOnly,
    clientMeta: { goose: { customNotifications: true } },
    commandStart: /^\s*[/!]/,
    sessionParams: extensions.sessionParams,
    async prepare(request) {
      rules = readRules(host);
      await extensions.inspect(request);
    },
    extraServers: () => extensions.standIns(),
    async configure(session) {
      opened = session;
      await extensions.apply(session, asks());
      await extensions.addTodoList(session);
      // Its question also holds a write back until we have seen the file as it was.
      await applyOptions(session, settings, host, asks() || settings.access === "full");
      for (const failure of await extensions.addServers(session)) channel.emit(failure);
      // It tells of a retry only in its log, which it shares with any goose of the same second.
      for (const log of recentLogs(host).filter((path) => path >= earlierLog)) {
        channel.followLog(log, (line) => {
          const entry = logEntry(line, session.id);
          providerWords = providerWordsIn(entry) ?? providerWords;
          return [...retriesIn(entry), ...loginIn(entry)];
        });
      }
    },
    switchesModel: true,
    rewrite: (update) => (isFiller(update) ? undefined : update),
    toolCall,
    toolResult: (call, guess) => ({
      ...guess,
      ...(valueAt(call.rawInput, "content") !== undefined && { changes: changesIn(guess.output) }),
      output: guess.output || (takeRead(valueAt(call, "rawInput", "path")) ?? ""),
      denied: guess.isError && isRefusal(guess.output),
    }),
    permit,
    guard: ({ nativeName }, native) => guardBehind(nativeName, native, rules),
    errorInText,
    failure(error, guess) {
      const isBare = guess.reason === "auth" && providerWords;
      return failure(
        error,
        isBare ? { ...guess, message: `${guess.message}: ${providerWords}` } : guess,
      );
    },
    cost: false,
  });

  /** goose runs each call of a reply as it arrives, so answered calls do not mean a new request. */
  function endsReply(update: unknown): boolean {
    const kind = valueAt(update, "sessionUpdate");
    if (kind !== "tool_call" && kind !== "message_usage") return false;
    const earlier = callingMessage;
    callingMessage = valueAt(update, "_meta", "goose", "messageId");
    return earlier !== undefined && earlier !== callingMessage;
  }

  return {
    ...acp,
    openTimeout: { ms: serverStartSeconds * 1000, message: silentServers },
    async prompt(prompt) {
      runId = new Promise((resolve) => {
        onRunId = resolve;
      });
      if (prompt.attachments.length > 0 && opened) await requireVision(opened);
      usage.startTurn();
      providerWords = callingMessage = undefined;
      channel.emit({ type: "model-request" });
      return acp.prompt(prompt);
    },
    async steer(text) {
      const params = { expectedRunId: await runId, prompt: [{ type: "text", text }] };
      await opened?.request("_goose/unstable/session/steer", params);
    },
    answer(method, params) {
      const answer = acp.answer?.(method, params);
      if (method === "fs/read_text_file")
        reads.set(String(valueAt(params, "path")), stringOf(valueAt(answer, "content")));
      return answer;
    },
    compact() {
      usage.startTurn();
      acp.command("/compact");
    },
    *message(message) {
      // Any other session is the spare one that shows the default model.
      const isOurs = !opened || message.params?.sessionId === opened.id;
      if (message.method === "_goose/unstable/session/update" && message.params && isOurs) {
        usage.note(message.params.update);
        const { event } = usage;
        if (event) yield event;
      }
      if (isOurs && endsReply(message.params?.update)) yield { type: "model-request" };
      const update =
        isOurs && message.method === "session/update" ? message.params?.update : undefined;
      if (update?._meta?.goose?.activeRunId) onRunId?.(update._meta.goose.activeRunId);
      if (update && onRunId) yield* extras.read(update);
      for (const event of acp.message(message) ?? []) {
        yield event;
        if (event.type === "tool-call") yield* planIn(event);
      }
    },
  };
}
