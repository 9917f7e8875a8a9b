import {
  type Channel,
  controlRpc,
  findFlag,
  type Host,
  type Protocol,
  type Settings,
  supervisingOption,
  unsupported,
} from "@anyagent/core/adapter";
import { turnParser } from "./events.js";
import { explainExit, readStderr } from "./failures.js";
import { unaskedRules } from "./guards.js";
import { choosesMode } from "./launch.js";
import type { ControlRequest, Handshake, Line } from "./messages.js";
import { instructionFiles, promptText } from "./prompt.js";
import { answerQuestions } from "./questions.js";
import { asSeenBy } from "./settings.js";
import { questionTool, strayTools, toolCall } from "./tools.js";
import { TurnUsage } from "./usage.js";

// The most that the CLI accepts. Its default is one minute.
const longestQuestionMs = 600_000;

function checkTools(offered: string[], settings: Settings): void {
  const stray = strayTools(offered, settings).join();
  if (!stray) return;
  const message = `qwen-code offers tools that this run must not have. Add to "extraArgs": --exclude-tools ${stray}`;
  throw unsupported(message, { option: supervisingOption(settings), conflicts: ["extraArgs"] });
}

export function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Line> {
  const usage = new TurnUsage(host, settings);
  let parse = turnParser();
  let instructions = settings.readOnly && settings.trustProject ? instructionFiles(host) : "";
  const askRules = unaskedRules(settings, asSeenBy(settings, host));
  let mode: string | undefined;
  let defaultModel: string | undefined;
  let usedTokens = 0;
  let window: { contextWindowSize?: number } | undefined;
  /** The input of each allowed call. A hook that asks brings the call up again. */
  const allowed = new Map<string, string>();

  async function decide({ tool_use_id: callId, tool_name: name, input }: ControlRequest) {
    if (name === questionTool) return answerQuestions(channel, input);
    const call = toolCall(callId, name, input);
    // Saying yes would undo the stricter mode that the caller chose.
    if (choosesMode(settings) && !settings.approvals) {
      channel.emit({ type: "denied", ...call });
      return { behavior: "deny", message: "Nobody is there to approve this." };
    }
    // In a folder that it does not trust, the CLI leaves yolo mode and first asks for its own sake.
    const guard = mode === "yolo" || allowed.has(callId) ? "a PreToolUse hook" : undefined;
    if (settings.approvals && allowed.get(callId) === JSON.stringify(input))
      return { behavior: "allow" };
    const verdict = await channel.ask({ ...call, guard });
    if (!verdict.allow) return { behavior: "deny", message: verdict.message };
    allowed.set(callId, JSON.stringify(input));
    return { behavior: "allow" };
  }

  function startTurn(content: string): void {
    parse = turnParser(content.startsWith("/"));
    usage.startTurn();
    usedTokens = 0;
    allowed.clear();
    channel.send({ type: "user", session_id: "", message: { role: "user", content } });
  }

  function learnWindow(): void {
    window = {};
    channel.request<object>("get_context_usage").then(
      (reply) => Object.assign(window ?? {}, reply),
      () => {},
    );
  }

  return {
    rpc: controlRpc,
    async open() {
      const timeout = { canUseTool: longestQuestionMs };
      const { effort_status: status } = await channel.request<Handshake>("initialize", {
        timeout,
        effort: settings.effort,
      });
      if (status?.applied === false)
        throw unsupported(`qwen-code cannot apply "effort" here: ${status.reason}.`, {
          option: "effort",
        });
    },
    prompt({ text }) {
      startTurn(promptText(text, instructions, settings, host));
      instructions = "";
    },
    compact: () => startTurn("/compress"),
    model: async () =>
      (await channel.request<{ modelName?: string }>("get_context_usage")).modelName,
    async switchModel(model = defaultModel) {
      // An effort is checked against the model only at the start.
      if (!model || settings.effort || findFlag(settings, "--model", "-m"))
        throw unsupported("Only a new process can take that model.");
      await channel.request("set_model", { model });
      window = undefined;
    },
    interrupt: () => void channel.request("interrupt"),
    answer: (method, request) => (method === "can_use_tool" ? decide(request) : undefined),
    *message(line) {
      if (line.type === "system" && line.subtype === "init") {
        checkTools(line.tools ?? [], settings);
        mode = line.permission_mode;
        if (!settings.model) defaultModel ??= line.model;
        if (!window) learnWindow();
      }
      const tokens = line.type === "assistant" && !line.parent_tool_use_id && line.message.usage;
      if (tokens && tokens.input_tokens > 0)
        usedTokens = tokens.input_tokens + tokens.output_tokens;
      const maxTokens = (tokens || line.type === "result") && window?.contextWindowSize;
      if (usedTokens && maxTokens) yield { type: "context", usedTokens, maxTokens };
      yield* usage.read(line);
      for (const event of parse(line)) {
        yield event;
        if (event.type !== "tool-result") continue;
        allowed.delete(event.callId);
        if (!event.isError) continue;
        const rule = askRules.find((each) => String(event.output).includes(`rule: "${each}"`));
        if (rule) yield { type: "approval-missing", guard: `the ask rule ${rule}` };
      }
    },
    stderr: readStderr,
    exit: explainExit,
  };
}
