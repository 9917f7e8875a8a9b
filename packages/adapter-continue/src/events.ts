import {
  defineFailures,
  defineTools,
  type Host,
  type ModelUsage,
  type Parser,
  parseJson,
  type Settings,
  stringOf,
  usageEvent,
  valueAt,
  withCacheInInput,
} from "@anyagent/core/adapter";
import type { Line } from "./messages.js";
import { permissionsFile } from "./settings.js";

const toolCall = defineTools({
  names: {
    Bash: "bash",
    Read: "read",
    Write: "write",
    Edit: "edit",
    MultiEdit: "edit",
    Search: "grep",
    Fetch: "webFetch",
  },
  pathFields: ["filepath", "file_path"],
});

const failure = defineFailures({
  status: /^(?:HTTP )?([45]\d\d)\b/,
  "context-full": /^Context length (exceeded|validation failed)/,
  unavailable: /^Connection error/,
});

/** `cn` gives the same words for every refusal, and does not say which rule matched. */
const refusalWarning = (host: Host) =>
  `Continue denied a call. It denies what an ask or exclude rule in ${permissionsFile(host)} covers, since it can ask nobody, and commands that it deems dangerous.`;

export function parser(_settings: Settings, host: Host): Parser<Line> {
  let loops = 0;
  let replied = false;
  let stopReason: string | undefined;
  let model: string | undefined;
  const requests: ModelUsage[] = [];
  let error: string | undefined;

  return {
    *message(line) {
      const isSummary = loops > 1;
      switch (line.type) {
        case "loop-start":
          loops++;
          return;
        case "loop-end":
          loops = Math.max(loops - 1, 1);
          return;
        case "chunk": {
          model = line.model || model;
          if (isSummary) return;
          const { delta, finish_reason } = line.choice ?? {};
          const reasoning = delta?.reasoning_content ?? delta?.reasoning;
          if (reasoning) yield { type: "reasoning-delta", text: reasoning };
          if (delta?.content) yield { type: "text-delta", text: delta.content };
          stopReason ??= finish_reason ?? undefined;
          return;
        }
        case "stop":
          if (!isSummary) stopReason = line.reason;
          return;
        case "reply-end": {
          // `cn` gives zeros where the provider gave no figures.
          if (line.usage.inputTokens || line.usage.outputTokens) {
            requests.push({ ...withCacheInInput(line.usage), model });
            yield usageEvent(requests);
          }
          if (isSummary) return;
          yield { type: "message-end", stopReason };
          replied = true;
          stopReason = undefined;
          return;
        }
        case "retry":
          stopReason = undefined;
          return yield { type: "retry", ...failure(line.message) };
        case "mcp-timeout": {
          const message = `the MCP server "${line.server}" in its config does not answer, and it will not run without it.`;
          return yield { type: "failed", reason: "stalled", message, stillRunning: true };
        }
        case "call":
          return yield { type: "tool-call", ...toolCall(line.id, line.tool, line.input) };
        case "result": {
          const { id: callId, output, status } = line;
          const denied = status === "canceled";
          yield { type: "tool-result", callId, output, isError: status !== "done", denied };
          if (denied) yield { type: "warning", message: refusalWarning(host) };
          return;
        }
        case "end":
          // Without a reply, this release logs in other words than the reporter knows.
          if (replied) yield { type: "done", raw: line };
      }
    },
    stderr(line) {
      const report = parseJson(line);
      if (valueAt(report, "status") === "error") error = stringOf(valueAt(report, "message"));
      return undefined;
    },
    *exit() {
      if (error) yield { type: "failed", ...failure(error) };
    },
  };
}
