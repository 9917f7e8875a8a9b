import { join } from "node:path";
import {
  fieldsOf,
  type Host,
  orUndefined,
  readSettings,
  type Usage,
  valueAt,
} from "@anyagent/core/adapter";
import { sessionsFolder } from "./settings.js";

/** ACP carries no usage, but the session's record has running totals, with its subagents'. */
export function sessionTotals(id: string, host: Host): Usage | undefined {
  // Cline may be writing it just now.
  const record = orUndefined(() =>
    readSettings(host, join(sessionsFolder(host), id, `${id}.json`)),
  );
  const totals: Usage & { totalCost?: number } = fieldsOf(
    valueAt(record, "metadata", "aggregateUsage"),
  );
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, totalCost } = totals;
  // A model with no known price costs 0.
  return (
    record && {
      inputTokens,
      outputTokens,
      cacheReadTokens,
      cacheWriteTokens,
      costUsd: totalCost || undefined,
    }
  );
}
