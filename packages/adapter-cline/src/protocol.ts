import { type AcpDialect, acpProtocol } from "@anyagent/acp";
import {
  type Channel,
  failedRequest,
  findFlag,
  type Host,
  type Protocol,
  type Settings,
  type ToolCall,
  type Usage,
  usageSince,
} from "@anyagent/core/adapter";
import { promptText } from "./prompt.js";
import { account } from "./settings.js";
import { isSubagent, nameOf, readTools, toolCall, toolResult } from "./tools.js";
import { sessionTotals } from "./usage.js";

/** What `in-cli/preload.js` says of each model request. With no status, nothing answered. */
type ModelReply = { status?: number; body?: string; stopReason?: string };

const isRetried = (status = 500) => status === 429 || status >= 500;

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

export function protocol(
  channel: Channel,
  settings: Settings,
  host: Host,
): Protocol<{ method?: string; params?: ModelReply }> {
  const { provider, key, isSignedIn, model: savedModel } = account(host);
  let sessionId = "";
  let totalsBeforeTurn: Usage = {};
  let lastReply: ModelReply | undefined;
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
      if (findFlag(settings, "--plan")) await session.select("mode", "plan");
    },
    rewrite: withoutSubagentText(),
    toolCall,
    toolResult,
    isSaved: (id) => sessionTotals(id, host) !== undefined,
    stopReason: ({ stopReason }) => (stopReason === "end_turn" ? lastReply?.stopReason : undefined),
    tokens() {
      const usage = usageSince(totalsBeforeTurn, sessionTotals(sessionId, host) ?? {});
      return usage?.inputTokens ? usage : undefined;
    },
    permit: (call) => permit(call, settings),
    failure(error, guess) {
      const told = guess.message.replace(/^Internal error: /, "");
      const message = key ? told.replaceAll(key, "[redacted]") : told;
      const seen = lastReply && failedRequest(lastReply);
      const reason =
        guess.reason ??
        seen?.reason ??
        (/maximum output token/.test(message) ? "limit" : undefined);
      return { message, reason, status: seen?.status, raw: { code: error.code, message } };
    },
  });
  return {
    ...acp,
    prompt(prompt) {
      totalsBeforeTurn = sessionTotals(sessionId, host) ?? {};
      lastReply = undefined;
      return acp.prompt({ ...prompt, text: promptText(prompt.text, settings, host) });
    },
    message(message) {
      if (message.method !== "_anyagent/model_reply" || !message.params)
        return acp.message(message);
      lastReply = message.params;
      return isRetried(lastReply.status) ? [{ type: "retry", ...failedRequest(lastReply) }] : [];
    },
  };
}
