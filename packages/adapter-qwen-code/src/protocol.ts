import {
  type Channel,
  controlRpc,
  type Host,
  type Protocol,
  type Settings,
  unsupported,
} from "@anyagent/core/adapter";
import { turnParser } from "./events.js";
import { explainExit, readStderr } from "./failures.js";
import { choosesMode } from "./launch.js";
import type { ControlRequest, Handshake, Line } from "./messages.js";
import { instructionFiles, promptText } from "./prompt.js";
import { strayTools, toolCall } from "./tools.js";
import { usageMeter } from "./usage.js";

// The most that the CLI accepts. Its default is one minute.
const longestQuestionMs = 600_000;

function checkTools(offered: string[], settings: Settings): void {
  const stray = strayTools(offered, settings).join();
  if (!stray) return;
  const message = `qwen-code offers tools that this run must not have. Add to "extraArgs": --exclude-tools ${stray}`;
  throw unsupported(message);
}

export function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Line> {
  const meter = usageMeter(settings.resume !== undefined);
  let parse = turnParser();
  let instructions = settings.readOnly ? instructionFiles(host) : "";

  async function decide({ tool_use_id: callId, tool_name: name, input }: ControlRequest) {
    const call = toolCall(callId, name, input);
    // Saying yes would undo the stricter mode that the caller chose.
    if (choosesMode(settings) && !settings.approvals) {
      channel.emit({ type: "denied", ...call });
      return { behavior: "deny", message: "Nobody is there to approve this." };
    }
    const verdict = await channel.ask(call);
    return verdict.allow ? { behavior: "allow" } : { behavior: "deny", message: verdict.message };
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
        throw unsupported(`qwen-code cannot apply "effort" here: ${status.reason}.`);
    },
    prompt({ text }) {
      const content = promptText(text, instructions, settings, host);
      parse = turnParser(content.startsWith("/"));
      instructions = "";
      channel.send({ type: "user", session_id: "", message: { role: "user", content } });
    },
    interrupt: () => void channel.request("interrupt"),
    answer: (method, request) => (method === "can_use_tool" ? decide(request) : undefined),
    *message(line) {
      if (line.type === "system" && line.subtype === "init") checkTools(line.tools ?? [], settings);
      const usage = meter(line);
      if (usage) yield { type: "usage", usage };
      yield* parse(line);
    },
    stderr: readStderr,
    exit: explainExit,
  };
}
