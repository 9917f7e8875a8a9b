import { type AcpDialect, acpProtocol } from "@anyagent/acp";
import {
  type AdapterEvent,
  type Channel,
  failedRequest,
  findFlag,
  guardFailure,
  type Host,
  type Protocol,
  type Settings,
  type ToolCall,
  valueAt,
} from "@anyagent/core/adapter";
import { hasHooks } from "./guards.js";
import type { RequestReport, UsageReport } from "./messages.js";
import { promptText } from "./prompt.js";
import { account } from "./settings.js";
import { isSubagent, nameOf, readTools, toolCall, toolResult } from "./tools.js";
import { sessionTotals, TurnUsage } from "./usage.js";

const isRetried = (status = 500) => status === 429 || status >= 500;

function permit({ nativeName }: ToolCall, settings: Settings) {
  const { mcp, onlyMcpTools, approvals, supervised } = settings;
  // Cline asks only so that a write waits for us.
  if (!supervised && !findFlag(settings, "--auto-approve")) return undefined;
  if (isSubagent(nativeName)) return "deny";
  if (readTools.includes(nativeName)) return onlyMcpTools ? "deny" : "allow";
  const isOurs = Object.keys(mcp).some((server) => nativeName.startsWith(`${server}__`));
  if (onlyMcpTools) return isOurs ? undefined : "deny";
  // Without `onPermission`, Cline asks only under `readOnly` or the caller's own stricter flag.
  return approvals ? undefined : "deny";
}

/** A subagent's words come as if they were its parent's, while its call is open. */
function withoutSubagentText(open: Set<string>): AcpDialect["rewrite"] {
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
): Protocol<{ method?: string; params?: RequestReport & UsageReport }> {
  const { provider, key, isSignedIn, model: savedModel } = account(host);
  let sessionId = "";
  let usage = new TurnUsage();
  let lastReport: RequestReport | undefined;
  const subagents = new Set<string>();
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
    switchesModel: true,
    rewrite: withoutSubagentText(subagents),
    toolCall,
    toolResult,
    isSaved: (id) => sessionTotals(id, host) !== undefined,
    stopReason: ({ stopReason }) =>
      stopReason === "end_turn" && lastReport?.state === "stopped"
        ? lastReport.stopReason
        : undefined,
    permit: (call) => permit(call, settings),
    failure(error, guess) {
      const told = guess.message.replace(/^Internal error: /, "");
      const message = key ? told.replaceAll(key, "[redacted]") : told;
      const seen = lastReport?.state === "failed" ? failedRequest(lastReport) : undefined;
      const reason =
        guess.reason ??
        seen?.reason ??
        (/socket connection was closed/.test(message) ? "unavailable" : undefined) ??
        (/maximum output token/.test(message) ? "limit" : undefined);
      return { ...seen, message, reason, raw: { code: error.code, message } };
    },
  });

  function* onReport(report: RequestReport): Generator<AdapterEvent> {
    if (report.state === "failed" && isRetried(report.status))
      yield { type: "retry", ...failedRequest(report) };
    if (report.state === "sent" && subagents.size === 0) {
      // Only now has Cline passed on all the text of a reply that broke off.
      if (lastReport?.state === "broken")
        yield { type: "retry", message: "The model's reply broke off." };
      yield { type: "model-request" };
    }
    // Cline may hang up on a reply that is already whole.
    if (report.state !== "broken" || lastReport?.state !== "stopped") lastReport = report;
  }

  /** Cline says only "cancelled" when a hook or a plugin ends the turn. */
  function explain(event: AdapterEvent): AdapterEvent {
    if (event.type !== "done" || event.stopReason !== "cancelled") return event;
    if (!hasHooks(host)) return event;
    const message = "a hook or a plugin stopped the turn. Cline does not pass on its words.";
    return { type: "failed", reason: "blocked", message, raw: event.raw };
  }

  function withParent(event: AdapterEvent): AdapterEvent {
    const [parentCallId, other] = subagents;
    if (event.type !== "tool-call" || !parentCallId || other || subagents.has(event.callId))
      return event;
    return { ...event, parentCallId };
  }

  return {
    ...acp,
    switchModel: (model) => acp.switchModel?.(model ?? savedModel),
    prompt(prompt) {
      usage = new TurnUsage(sessionTotals(sessionId, host));
      lastReport = undefined;
      return acp.prompt({ ...prompt, text: promptText(prompt.text, settings, host) });
    },
    *message(message) {
      const { method, params } = message;
      if (method === "_anyagent/model_request" && params) return yield* onReport(params);
      if (method === "_anyagent/usage" && params) return yield usage.note(params);
      if (method === "_anyagent/guard_failed")
        return yield guardFailure(String(valueAt(params, "hook")));
      for (const event of acp.message(message) ?? []) {
        if (event.type === "done") yield* usage.settle(sessionTotals(sessionId, host));
        yield withParent(explain(event));
      }
    },
  };
}
