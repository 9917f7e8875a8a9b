import { join } from "node:path";
import { type Host, parseJson, type Usage } from "@anyagent/core";
import { dataFolder, fields, nonBlank } from "./settings-files.js";

type Totals = Record<string, unknown>;

/** ACP carries no usage, but the session's record has running totals, with its subagents'. */
export function sessionTotals(id: string, host: Host): Totals {
  const folder = nonBlank(host.env.CLINE_SESSION_DATA_DIR) ?? join(dataFolder(host), "sessions");
  const record = fields(parseJson(host.readText(join(folder, id, `${id}.json`))));
  return fields(fields(record.metadata).aggregateUsage);
}

export function usageBetween(before: Totals, after: Totals): Usage | undefined {
  const gain = (name: string) => {
    const figure = Number(after[name]) - Number(before[name] ?? 0);
    return figure >= 0 ? figure : undefined;
  };
  if (!gain("inputTokens")) return undefined;
  return {
    inputTokens: gain("inputTokens"),
    outputTokens: gain("outputTokens"),
    cacheReadTokens: gain("cacheReadTokens"),
    cacheWriteTokens: gain("cacheWriteTokens"),
    // A model with no known price costs 0.
    costUsd: gain("totalCost") || undefined,
  };
}
