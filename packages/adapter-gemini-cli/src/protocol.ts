import { type AcpToolCall, acpProtocol } from "@anyagent/acp";
import {
  type Channel,
  findFlag,
  type Host,
  isOlder,
  mapValues,
  type Protocol,
  type Settings,
  stringOf,
  supervisingOption,
  type ToolCall,
  unsupported,
  valueAt,
  withInstructions,
} from "@anyagent/core/adapter";
import { stopReasonIn } from "./answer.js";
import { callersMode } from "./approvals.js";
import { TurnParser } from "./events.js";
import { failure, loggedRetry, loginPrompt, policyErrors } from "./failures.js";
import { askRuleFor, hooksFor, usersRules } from "./guards.js";
import type { Records } from "./launch.js";
import { literalServer, openTimeout } from "./servers.js";
import { History } from "./session.js";
import { contextFiles } from "./settings.js";
import { hidesArguments, isRefusal, toolCall } from "./tools.js";
import { TurnUsage } from "./usage.js";

const commandStart = /^\s*[/$]/;

export function protocol(
  channel: Channel,
  settings: Settings,
  host: Host,
  { responses, debugLog }: Records,
): Protocol {
  const mcp = mapValues(settings.mcp, literalServer);
  const isStricter = !settings.approvals && (callersMode(settings) ?? "yolo") !== "yolo";
  const recorded = () => (responses && host.readText(responses)) || "";
  // The CLI loads no instructions from a folder that it does not trust.
  let instructions = settings.readOnly && settings.trustProject ? contextFiles(host) : undefined;
  let history = settings.resume === undefined ? undefined : new History(host, settings.resume);
  let hasMarks = true;
  let turn = newTurn(false);
  let usage: TurnUsage | undefined;

  /** The CLI only rejects this. */
  function ping(): void {
    channel.request("_anyagent/ping").catch(() => {});
  }

  function newTurn(isCommand: boolean): TurnParser {
    const earlier = recorded().length;
    return new TurnParser({
      history,
      hasMarks,
      isCommand,
      hasHook: (event) => hooksFor(event, host, settings).length > 0,
      stopReasonOf: (said) => stopReasonIn(recorded().slice(earlier), said),
      ping,
    });
  }

  function permit({ callId, nativeName }: ToolCall, native: AcpToolCall): "deny" | undefined {
    if (isStricter) return "deny";
    if (!settings.approvals || !hidesArguments(native) || turn.saved(callId)) return undefined;
    const message = `Gemini CLI before 0.72.0 hides long arguments from "onPermission", so ${nativeName} was denied.`;
    channel.emit({ type: "warning", message });
    return "deny";
  }

  // The events around a permission question come this way.
  const emit: Channel["emit"] = (event) => {
    for (const each of turn.adjust(event)) channel.emit(each);
  };

  const acp = acpProtocol({ ...channel, emit }, { ...settings, mcp }, host, {
    commandStart,
    sessionParams: { cwd: history?.folder ?? settings.cwd },
    // The model is already on the command line.
    async configure(session) {
      hasMarks = !isOlder(session.agentVersion ?? "", "0.72.0");
      if (!hasMarks) channel.followLog(debugLog, loggedRetry);
      history ??= new History(host, session.id);
      if (settings.supervised && session.current("mode") === "autoEdit") {
        throw unsupported("Gemini CLI is in the mode auto_edit, in which it edits files unasked.", {
          option: supervisingOption(settings),
        });
      }
    },
    switchesModel: true,
    isSaved: () => history?.hasReply === true,
    rewrite: (update) => turn.rewrite(update),
    translate: (update) => turn.translate(update),
    toolCall: (call, guess) => toolCall(call, guess, turn.saved(call.toolCallId)?.args),
    toolResult: (_call, guess) => ({ ...guess, denied: isRefusal(guess.output, guess.isError) }),
    permit,
    guard(call) {
      const source = askRuleFor(call, usersRules(host, settings));
      return source && `an ask rule in ${source}`;
    },
    failure: (error, guess) => failure(host, error, guess),
    stderr: policyErrors,
    tokens: (response) => usage?.settle(response),
  });

  return {
    ...acp,
    prose: (line) => loginPrompt(line, () => host.readText(debugLog) ?? ""),
    openTimeout: openTimeout(settings, host),
    async model() {
      // The CLI resolves `auto`, and an alias such as `flash`, for each request.
      const name = await acp.model?.();
      return name && /^(?!auto).*\d/.test(name) ? name : undefined;
    },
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
      instructions = undefined;
      usage = hasMarks ? new TurnUsage(host) : undefined;
      turn = newTurn(settings.slashCommands && commandStart.test(text));
      for (const event of turn.replies.request()) channel.emit(event);
      return acp.prompt({ ...prompt, text });
    },
    *message(message) {
      const kind = stringOf(valueAt(message, "params", "update", "sessionUpdate"));
      // That marks the end of a reply, which is saved a moment later.
      if (kind === "usage_update") ping();
      if (history && !kind?.endsWith("_chunk")) usage?.catchUp(history);
      yield* turn.release();
      for (const event of acp.message(message) ?? []) {
        if (event.type === "usage") yield* usage?.events() ?? [];
        else yield* turn.adjust(event);
      }
      if (!kind?.endsWith("_chunk")) yield* usage?.events() ?? [];
    },
  };
}
