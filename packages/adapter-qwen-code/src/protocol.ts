import {
  AnyAgentError,
  type Channel,
  type Host,
  type Protocol,
  type Settings,
} from "@anyagent/core/adapter";
import { choosesMode } from "./argv.js";
import { explainExit, readStderr } from "./failures.js";
import type { ControlRequest, ControlResponse, Line } from "./lines.js";
import { turnParser } from "./parse.js";
import { instructionFiles, promptText } from "./prompt.js";
import { strayTools, toolCall } from "./tools.js";
import { usageMeter } from "./usage.js";

// The most that the CLI accepts. Its default is one minute.
const longestQuestionMs = 600_000;

export const controlRequest = (subtype: string, fields: object = {}) => ({
  type: "control_request",
  request_id: subtype,
  request: { subtype, ...fields },
});

function checkHandshake({ subtype, error, response }: ControlResponse): void {
  if (subtype === "error") {
    const why = typeof error === "string" ? error : error?.message;
    throw new AnyAgentError("Invocation", `Qwen Code did not start: ${why}`);
  }
  if (response?.effort_status?.applied === false) {
    const message = `qwen-code cannot apply "effort" here: ${response.effort_status.reason}.`;
    throw new AnyAgentError("UnsupportedCapability", message);
  }
}

function checkTools(offered: string[], settings: Settings): void {
  const stray = strayTools(offered, settings).join();
  if (!stray) return;
  const message = `qwen-code offers tools that this run must not have. Add to "extraArgs": --exclude-tools ${stray}`;
  throw new AnyAgentError("UnsupportedCapability", message);
}

export function protocol(channel: Channel, settings: Settings, host: Host): Protocol<Line> {
  const meter = usageMeter(settings.resume !== undefined);
  let parse = turnParser();
  let onInitialized: (response: ControlResponse) => void = () => {};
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

  function respond(request_id: string, request: ControlRequest): void {
    const send = (fields: object) =>
      channel.send({ type: "control_response", response: { request_id, ...fields } });
    const reject = () => send({ subtype: "error", error: "Not supported." });
    if (request.subtype !== "can_use_tool") reject();
    else void decide(request).then((response) => send({ subtype: "success", response }), reject);
  }

  return {
    async open() {
      const timeout = { canUseTool: longestQuestionMs };
      const response = await new Promise<ControlResponse>((resolve) => {
        onInitialized = resolve;
        channel.send(controlRequest("initialize", { timeout, effort: settings.effort }));
      });
      checkHandshake(response);
    },
    prompt({ text }) {
      const content = promptText(text, instructions, settings, host);
      parse = turnParser(content.startsWith("/"));
      instructions = "";
      channel.send({ type: "user", session_id: "", message: { role: "user", content } });
    },
    interrupt: () => channel.send(controlRequest("interrupt")),
    *message(line) {
      if (line.type === "control_request") respond(line.request_id, line.request);
      if (line.type === "control_response") onInitialized(line.response);
      if (line.type === "system" && line.subtype === "init") checkTools(line.tools ?? [], settings);
      const usage = meter(line);
      if (usage) yield { type: "usage", usage };
      yield* parse(line);
    },
    stderr: readStderr,
    exit: explainExit,
  };
}
