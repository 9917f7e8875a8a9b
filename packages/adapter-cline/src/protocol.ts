import { type AcpDialect, acpProtocol } from "@anyagent/acp";
import type { Channel, FailureReason, Host, Protocol, Settings, ToolCall } from "@anyagent/core";
import { account } from "./account.js";
import { isSubagent, nameOf, readTools, toolCall, toolResult } from "./tools.js";
import { sessionTotals, usageBetween } from "./usage.js";

/** Apart from a refused key, Cline passes on the model server's words without its status. */
function reasonIn(message: string): FailureReason | undefined {
  if (/\b429\b|rate.?limit|too many requests|usage limit|quota/i.test(message)) return "rate-limit";
  return /model.*(not found|does not exist)/i.test(message) ? "model-not-found" : undefined;
}

function permit({ nativeName }: ToolCall, { mcp, onlyMcpTools, approvals }: Settings) {
  if (isSubagent(nativeName)) return "deny";
  if (readTools.includes(nativeName)) return onlyMcpTools ? "deny" : "allow";
  const isOurs = Object.keys(mcp).some((server) => nativeName.startsWith(`${server}__`));
  if (onlyMcpTools) return isOurs ? undefined : "deny";
  // Without `onPermission`, Cline asks only under `readOnly` or the caller's own stricter flag.
  return approvals ? undefined : "deny";
}

/** A subagent's words come as if they were its parent's, while its call is open. */
function withoutSubagentText(): AcpDialect["rewrite"] {
  const open = new Set<string>();
  return (update) => {
    switch (update.sessionUpdate) {
      case "tool_call":
        if (isSubagent(nameOf(update))) open.add(update.toolCallId);
        return update;
      case "tool_call_update":
        if (update.status === "completed" || update.status === "failed")
          open.delete(update.toolCallId);
        return update;
      default:
        return open.size > 0 ? undefined : update;
    }
  };
}

export function protocol(channel: Channel, settings: Settings, host: Host): Protocol {
  const { provider, key, isSignedIn, model: savedModel } = account(host);
  let sessionId = "";
  let totalsBeforeTurn = {};
  const acp = acpProtocol(channel, settings, host, {
    sessionParams: { mcpServers: [] },
    async prepare(request) {
      // Left alone, it takes the token of the first account that it finds, whatever the provider.
      if (isSignedIn) await request("authenticate", { methodId: provider });
    },
    async configure(session) {
      sessionId = session.id;
      // Under ACP it ignores the model that the user saved.
      const model = settings.model ?? savedModel;
      if (model !== undefined) await session.select("model", model);
      if (settings.extraArgs.includes("--plan")) await session.select("mode", "plan");
    },
    rewrite: withoutSubagentText(),
    toolCall,
    toolResult,
    tokens: () => usageBetween(totalsBeforeTurn, sessionTotals(sessionId, host)),
    permit: (call) => permit(call, settings),
    failure(error, guess) {
      const words = error.message.replace(/^Internal error: /, "");
      const message = key ? words.replaceAll(key, "[redacted]") : words;
      return {
        message,
        reason: guess.reason ?? reasonIn(message),
        raw: { code: error.code, message },
      };
    },
  });
  return {
    ...acp,
    prompt(prompt) {
      totalsBeforeTurn = sessionTotals(sessionId, host);
      return acp.prompt(prompt);
    },
  };
}
