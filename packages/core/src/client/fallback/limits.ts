import { AnyAgentError } from "../../protocol/error.js";
import type { Usage } from "../../protocol/events.js";
import { hasPrices, type RunOptions } from "../../protocol/options.js";
import { allowance, spendingLimits } from "../../protocol/spending.js";
import type { CodingAgent } from "../agent.js";

/** What the agents that have failed at a prompt have used. */
export interface Used {
  usage?: Usage;
  maxTurns: number;
  timeoutMs: number;
}

/** What they have left of the limits that apply to the next agent, or nothing if one is spent. */
export function remainder(agent: CodingAgent, given: RunOptions, used: Used) {
  const limit = (name: "maxTokens" | "maxCostUsd" | "maxTurns" | "timeoutMs") =>
    given[name] ?? agent.defaults?.[name];
  const spending = { maxTokens: limit("maxTokens"), maxCostUsd: limit("maxCostUsd") };
  const left: RunOptions = allowance(spendingLimits(spending, used.usage));
  for (const name of ["maxTurns", "timeoutMs"] as const) {
    const most = limit(name);
    if (most !== undefined) left[name] = most - used[name];
  }
  return Object.values(left).every((amount) => amount > 0) ? left : undefined;
}

/**
 * Whether an agent has refused the chain's prices for lack of its model, and can do without them.
 * They may be meant for another agent, which reports no cost.
 */
export function needsNoPrices(agent: CodingAgent, given: RunOptions, error: unknown): boolean {
  const isRefusal = error instanceof AnyAgentError && error.code === "InvalidOptions";
  if (!isRefusal || error.option !== "prices" || error.partial?.usage) return false;
  return hasPrices(given) && agent.supports("maxCostUsd");
}

/** Does `work`, and again with no prices if the agent has no use for those that were given. */
export const pricedIfAble = <Value>(
  agent: CodingAgent,
  given: RunOptions,
  work: (changes?: RunOptions) => Promise<Value>,
) =>
  work().catch((error: unknown) => {
    if (!needsNoPrices(agent, given, error)) throw error;
    return work({ prices: undefined });
  });
