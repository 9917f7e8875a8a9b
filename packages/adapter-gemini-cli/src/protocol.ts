import { type AcpDialect, acpProtocol, acpTokens } from "@anyagent/acp";
import {
  type AdapterEvent,
  type Channel,
  type Host,
  type McpServer,
  type Protocol,
  reasonForStatus,
  type Settings,
  withInstructions,
} from "@anyagent/core";
import { contextFiles } from "./config-files.js";
import { callersMode } from "./invocation.js";
import { policyErrors } from "./policy.js";
import { toolCall } from "./tools.js";

/** The CLI expands `$NAME` in a server's variables and headers, which would corrupt a secret. */
function literal(server: McpServer): McpServer {
  const escaped = (values: Record<string, string> = {}) =>
    Object.fromEntries(
      Object.entries(values).map(([key, text]) => [key, text.replaceAll("$", "\\$")]),
    );
  return "url" in server
    ? { ...server, headers: escaped(server.headers) }
    : { ...server, env: escaped(server.env) };
}

/** The CLI tells of a retry in a thought, with the server's reply or its own word for the error. */
function retryIn(thought: string): AdapterEvent | undefined {
  if (!/^\[Retry \d+\/\d+\] /.test(thought)) return undefined;
  const status = /\bcode\\*": ?(\d{3})\b/.exec(thought)?.[1];
  const isQuota = /QUOTA_EXCEEDED|RESOURCE_EXHAUSTED/.test(thought);
  return {
    type: "retry",
    message: thought,
    reason: isQuota ? "rate-limit" : reasonForStatus(status),
  };
}

const failure: AcpDialect["failure"] = ({ method, message }, guess) => {
  if (
    method === "session/load" &&
    /No previous sessions|Invalid session identifier/.test(message)
  ) {
    return {
      ...guess,
      reason: "session-not-found",
      message: "this folder has no session with that id.",
    };
  }
  // Google's API answers a wrong key with 400.
  return /API key not valid|API_KEY_INVALID/.test(message) ? { ...guess, reason: "auth" } : guess;
};

const deniedByPolicy = /^Tool execution for ".*" denied by policy/;

/** What the CLI says for itself in the model's voice. */
const notice = /^_\[Stream interrupted\. |^\[MODE_UPDATE\] \w+$/;

export function protocol(channel: Channel, settings: Settings, host: Host): Protocol {
  const mcp = Object.fromEntries(
    Object.entries(settings.mcp).map(([name, server]) => [name, literal(server)]),
  );
  const isStricter = !settings.approvals && (callersMode(settings) ?? "yolo") !== "yolo";
  // The CLI loads no instructions from a folder that it does not trust.
  let instructions = settings.readOnly ? contextFiles(host) : undefined;
  let hasDelegated = false;
  let latestCall: string | undefined;
  // A call to a tool that is off is never reported, so core cannot tell where the answer starts.
  let reply = { text: "", hasEnded: false };

  const acp = acpProtocol(channel, { ...settings, mcp }, host, {
    commandStart: /^\s*[/$]/,
    // The model is already on the command line.
    configure: async () => {},
    rewrite(update) {
      if (update.sessionUpdate === "usage_update") reply.hasEnded = true;
      if (update.sessionUpdate === "tool_call") latestCall = update.toolCallId;
      // Calls run one at a time, and one that fails before it starts gets only an update.
      if (update.sessionUpdate === "tool_call_update" && update.toolCallId !== latestCall) {
        const { toolCallId, content } = update;
        return {
          sessionUpdate: "tool_call",
          toolCallId,
          title: "",
          status: update.status ?? undefined,
          content: content ?? [],
        };
      }
      const isText = update.sessionUpdate === "agent_message_chunk";
      if (!isText && update.sessionUpdate !== "agent_thought_chunk") return update;
      if (update.content.type !== "text") return update;
      if (notice.test(update.content.text)) return undefined;
      if (!isText) return update;
      if (reply.hasEnded || update._meta?.reset) reply = { text: "", hasEnded: false };
      reply.text += update.content.text;
      return update;
    },
    toolCall,
    toolResult: (_call, guess) => ({
      ...guess,
      denied: guess.isError && deniedByPolicy.test(guess.output),
    }),
    permit: () => (isStricter ? "deny" : undefined),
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
    prompt(prompt) {
      const text = withInstructions(prompt.text, instructions);
      instructions = undefined;
      hasDelegated = false;
      reply = { text: "", hasEnded: false };
      return acp.prompt({ ...prompt, text });
    },
    *message(message) {
      for (const event of acp.message(message) ?? []) {
        if (event.type === "tool-call") reply.text = "";
        if (event.type === "tool-result")
          hasDelegated ||= !event.denied && event.callId.startsWith("invoke_agent__");
        const retry = event.type === "reasoning-delta" && retryIn(event.text);
        if (retry) yield retry;
        else yield event.type === "done" ? { ...event, text: reply.text } : event;
      }
    },
  };
}
