import { type AcpToolCall, acpProtocol, acpTokens } from "@anyagent/acp";
import {
  type AdapterEvent,
  type Channel,
  findFlag,
  type Host,
  isOlder,
  type McpServer,
  mapValues,
  type Protocol,
  type Settings,
  type ToolCall,
  unsupported,
  withInstructions,
} from "@anyagent/core/adapter";
import { Replies, stopReasonIn } from "./answer.js";
import { callersMode, isRestricted } from "./approvals.js";
import { failure, loggedRetry, policyErrors, retryIn } from "./failures.js";
import { askRuleFor, hooksFor, usersRules } from "./guards.js";
import type { Records } from "./launch.js";
import { commandFailed, History, type SavedCall, screenText } from "./session.js";
import { contextFiles, serversWithoutTimeout } from "./settings.js";
import { hidesArguments, toolCall } from "./tools.js";

/** The CLI expands `$NAME` in a server's variables and headers, which would corrupt a secret. */
function literal(server: McpServer): McpServer {
  const escaped = (values: Record<string, string> = {}) =>
    mapValues(values, (text) => text.replaceAll("$", "\\$"));
  return "url" in server
    ? { ...server, headers: escaped(server.headers) }
    : { ...server, env: escaped(server.env) };
}

const deniedByPolicy = /^Tool execution for ".*" denied by policy/;
const blockedSubstitution = "Blocked: command substitution detected in shell command.";
const commandStart = /^\s*[/$]/;

const serverStartSeconds = 60;

/** The CLI opens no session until each of the user's MCP servers has answered. */
function openTimeout(settings: Settings, host: Host): Protocol["openTimeout"] {
  const names = isRestricted(settings) ? [] : serversWithoutTimeout(host, settings);
  if (names.length === 0) return undefined;
  const servers = names.map((name) => `"${name}"`).join(" or ");
  const message = `the MCP server ${servers} in its settings has not answered in ${serverStartSeconds} s. Give it a "timeout" there, and the CLI goes on without it.`;
  return { ms: serverStartSeconds * 1000, message };
}

type Done = Extract<AdapterEvent, { type: "done" }>;
type ToolResult = Extract<AdapterEvent, { type: "tool-result" }>;

export function protocol(
  channel: Channel,
  settings: Settings,
  host: Host,
  { responses, debugLog }: Records,
): Protocol {
  const mcp = mapValues(settings.mcp, literal);
  const isStricter = !settings.approvals && (callersMode(settings) ?? "yolo") !== "yolo";
  const recorded = () => (responses && host.readText(responses)) || "";
  // The CLI loads no instructions from a folder that it does not trust.
  let instructions = settings.readOnly && settings.trustProject ? contextFiles(host) : undefined;
  let history = settings.resume === undefined ? undefined : new History(host, settings.resume);
  let replies = new Replies(() => undefined);
  /** Before 0.72.0, the CLI marks neither a reply's end nor a retry. */
  let hasMarks = true;
  let isCommand = false;
  let hasDelegated = false;
  let latestCall: string | undefined;
  let batch: SavedCall[] = [];
  /** A command's result, which waits until the CLI has saved its exit code. */
  let held: ToolResult | undefined;

  function saved(callId: string): SavedCall | undefined {
    if (!batch.some(({ id }) => id === callId)) batch = history?.callsBeside(callId) ?? [];
    const [call, namesake] = batch.filter(({ id }) => id === callId);
    return namesake ? undefined : call;
  }

  function* finishCall(result: ToolResult): Generator<AdapterEvent> {
    const { callId, denied } = result;
    hasDelegated ||= !denied && callId.startsWith("invoke_agent__");
    yield result;
    if (!saved(callId) || batch.at(-1)?.id === callId) yield* replies.request();
  }

  function* release(): Generator<AdapterEvent> {
    if (!held) return;
    const result = held;
    held = undefined;
    batch = [];
    const call = saved(result.callId);
    const output = result.output || screenText(call);
    yield* finishCall({ ...result, output, isError: commandFailed(call, output) });
  }

  function* adjust(event: AdapterEvent): Generator<AdapterEvent> {
    if (event.type === "tool-call") replies.called();
    if (event.type === "done") return yield* hasMarks ? [ending(event)] : unmarkedEnding(event);
    if (event.type !== "tool-result") return yield event;
    if (event.isError || !event.callId.startsWith("run_shell_command__"))
      return yield* finishCall(event);
    held = event;
    // The CLI saves a result just after sending it, so before it reads this, which it only rejects.
    channel.request("_anyagent/ping").catch(() => {});
  }

  function ending(done: Done): AdapterEvent {
    const { stopReason, raw } = done;
    if (stopReason === "max_tokens") {
      const message = "the request would not fit in the model's context window.";
      return { type: "failed", reason: "context-full", message, raw };
    }
    if (stopReason !== "end_turn") return done;
    if (replies.isAwaited && !isCommand) {
      return {
        type: "failed",
        reason: "blocked",
        message: "a hook stopped the request to the model.",
        raw,
      };
    }
    return { ...done, stopReason: replies.stopReason ?? stopReason };
  }

  function* unmarkedEnding(done: Done): Generator<AdapterEvent> {
    if (done.stopReason !== "end_turn" || isCommand) return yield ending(done);
    const hasHook = (event: string) => hooksFor(event, host, settings).length > 0;
    // An empty reply looks the same as a request that a hook stopped.
    if (replies.isAwaited && !["BeforeAgent", "BeforeModel"].some(hasHook)) return yield done;
    // Such a hook changes what is sent, and not what is saved.
    const isWhole = hasHook("AfterModel") || (yield* replies.keepOnly(history?.lastReply));
    yield isWhole ? ending(done) : { ...done, stopReason: "incomplete" };
  }

  /** With nobody to ask, a question that the user's own rule raised is answered with no. */
  function permit(call: ToolCall, native: AcpToolCall): "deny" | undefined {
    if (isStricter) return "deny";
    if (settings.approvals && hidesArguments(native) && !saved(call.callId)) {
      const message = `Gemini CLI before 0.72.0 hides long arguments from "onPermission", so ${call.nativeName} was denied.`;
      channel.emit({ type: "warning", message });
      return "deny";
    }
    const source = settings.approvals ? undefined : askRuleFor(call, usersRules(host, settings));
    if (!source) return undefined;
    const message = `Gemini CLI refused ${call.nativeName}, since a rule in ${source} asks first. Pass "onPermission" to answer.`;
    channel.emit({ type: "warning", message });
    return "deny";
  }

  // The events around a permission question come this way.
  const emit: Channel["emit"] = (event) => {
    for (const each of adjust(event)) channel.emit(each);
  };

  const acp = acpProtocol({ ...channel, emit }, { ...settings, mcp }, host, {
    commandStart,
    sessionParams: { cwd: history?.folder ?? settings.cwd },
    // The model is already on the command line.
    async configure(session) {
      hasMarks = !isOlder(session.agentVersion ?? "", "0.72.0");
      if (!hasMarks) channel.followLog(debugLog, loggedRetry);
      history ??= new History(host, session.id);
      if (isRestricted(settings) && session.current("mode") === "autoEdit") {
        throw unsupported("Gemini CLI is in the mode auto_edit, in which it edits files unasked.");
      }
    },
    switchesModel: true,
    isSaved: () => history?.hasReply === true,
    rewrite(update) {
      if (update.sessionUpdate === "tool_call") latestCall = update.toolCallId;
      // Calls run one at a time, and one that fails before it starts gets only an update.
      if (update.sessionUpdate !== "tool_call_update" || update.toolCallId === latestCall)
        return update;
      const { toolCallId, content } = update;
      return {
        sessionUpdate: "tool_call",
        toolCallId,
        title: "",
        status: update.status ?? undefined,
        content: content ?? [],
      };
    },
    translate(update) {
      if (update.sessionUpdate === "usage_update") {
        batch = [];
        return [...replies.end()];
      }
      const isText = update.sessionUpdate === "agent_message_chunk";
      if (!isText && update.sessionUpdate !== "agent_thought_chunk") return undefined;
      const text = update.content.type === "text" ? update.content.text : "";
      if (isText) {
        if (/^\[MODE_UPDATE\] \w+$/.test(text)) return [];
        return [...replies.hear(text), { type: "text-delta", text }];
      }
      if (update._meta?.retry) return [...replies.restart()];
      const retry = retryIn(text);
      if (retry) return [retry];
      // A thought with no heading gets an empty one.
      return [...replies.hear(), { type: "reasoning-delta", text: text.replace(/^\*{4}\n/, "") }];
    },
    toolCall: (call, guess) => toolCall(call, guess, saved(call.toolCallId)?.args),
    toolResult: (_call, guess) => ({
      ...guess,
      denied:
        (guess.isError && deniedByPolicy.test(guess.output)) ||
        guess.output === blockedSubstitution,
    }),
    permit,
    failure,
    stderr: policyErrors,
    tokens(response) {
      const usage = acpTokens(response);
      // The CLI leaves a subagent out of its counts, and the reasoning out of the output.
      if (!usage || hasDelegated) return undefined;
      return { ...usage, outputTokens: (usage.outputTokens ?? 0) + (usage.reasoningTokens ?? 0) };
    },
  });

  return {
    ...acp,
    openTimeout: openTimeout(settings, host),
    switchModel(model) {
      // With a model on its command line, the CLI does not show its default.
      if ((!model && settings.model) || findFlag(settings, "--model", "-m"))
        throw unsupported("Only a new process can take that model.");
      return acp.switchModel?.(model);
    },
    prompt(prompt) {
      for (const { file } of hooksFor("AfterTool", host, settings).slice(0, 1)) {
        const message = `Over ACP, Gemini CLI skips the AfterTool hook in ${file}.`;
        channel.emit({ type: "warning", message });
      }
      const text = withInstructions(prompt.text, instructions);
      const earlier = recorded().length;
      instructions = undefined;
      hasDelegated = false;
      isCommand = settings.slashCommands && commandStart.test(text);
      replies = new Replies((said) => stopReasonIn(recorded().slice(earlier), said));
      for (const event of replies.request()) channel.emit(event);
      return acp.prompt({ ...prompt, text });
    },
    *message(message) {
      yield* release();
      for (const event of acp.message(message) ?? []) yield* adjust(event);
    },
  };
}
