import { onAbort, throwIfAborted } from "../../async/abort.js";
import { type Deferred, deferred } from "../../async/timing.js";
import { AnyAgentError } from "../../protocol/error.js";
import type { FailureReason, RunResult, Usage } from "../../protocol/events.js";
import type { RunOptions } from "../../protocol/options.js";
import { addUsage } from "../../protocol/usage.js";
import { type CodingAgent, screen } from "../agent.js";
import type { Run } from "../run.js";

export type Some<T> = [T, ...T[]];

/** One agent's try at the prompt. */
export interface Attempt {
  agent: CodingAgent;
  run: Run;
  /** What the agents before it have used. */
  earlier?: Usage;
  /** The attempt that follows if this one fails, or none if it is the last. */
  next: Deferred<Attempt | undefined>;
}

type Limits = Pick<RunOptions, "maxCostUsd" | "timeoutMs">;

/** One prompt, as `fallback` gives it to each agent in turn. */
export interface Plan {
  /** `left` is what the agents before it have left of the limits. */
  start(agent: CodingAgent, left: Limits): Run;
  limits: Limits;
  onAttempt(attempt: Attempt): void;
}

const outOfService: FailureReason[] = [
  "not-installed",
  "outdated",
  "auth",
  "rate-limit",
  "billing",
  "unavailable",
];

/** Whether another agent could succeed where this one failed. */
export const isOutOfService = (error: unknown): error is AnyAgentError =>
  error instanceof AnyAgentError && outOfService.some((reason) => reason === error.reason);

/** Whether another agent may start over. */
export const canMoveOn = (error: unknown): error is AnyAgentError =>
  isOutOfService(error) && error.changedNothing === true;

/** Refuses now what one of these would refuse on the day that it is needed. */
export async function screenEach(agents: CodingAgent[], options: RunOptions): Promise<null> {
  for (const agent of agents) {
    await screen(agent, options).catch((error: unknown) => {
      if (error instanceof AnyAgentError && error.code === "UnsupportedCapability") throw error;
    });
  }
  return null;
}

/** The usage of two agents. A cost that leaves out one of them would not be the run's. */
export function together(earlier: Usage | undefined, later: Usage | undefined): Usage | undefined {
  if (!earlier || !later) return earlier ?? later;
  const { costUsd, ...tokens } = addUsage(earlier, later);
  const hasGap = [earlier, later].some((part) => part.costUsd === undefined && part.outputTokens);
  return hasGap || costUsd === undefined ? tokens : { ...tokens, costUsd };
}

/** An error's `partial`, with what earlier agents have used. */
export const partialWith = (
  earlier: Usage | undefined,
  { partial }: Pick<AnyAgentError, "partial">,
) =>
  earlier && { partial: { text: partial?.text ?? "", usage: together(earlier, partial?.usage) } };

/** What remains of the limits after an agent has used some, or nothing if one of them is spent. */
function remainder(limits: Limits, used: Required<Limits>): Limits | undefined {
  const left = (Object.keys(used) as (keyof Limits)[]).flatMap((name) => {
    const most = limits[name];
    return most === undefined ? [] : [[name, most - used[name]] as const];
  });
  return left.every(([, amount]) => amount > 0) ? Object.fromEntries(left) : undefined;
}

/** Gives the prompt to each agent in turn, while the ones before it have changed nothing. */
export async function firstAvailable(
  [agent, next, ...others]: Some<CodingAgent>,
  plan: Plan,
  signal: AbortSignal,
  before?: { attempt: Attempt; usage?: Usage; left: Limits },
): Promise<{ attempt: Attempt; result: RunResult }> {
  throwIfAborted(signal);
  const startedAt = Date.now();
  const run = plan.start(agent, before?.left ?? {});
  const attempt: Attempt = { agent, run, earlier: before?.usage, next: deferred() };
  plan.onAttempt(attempt);
  before?.attempt.next.resolve(attempt);
  const stopListening = onAbort(signal, () => run.abort(signal.reason));
  try {
    return { attempt, result: await run };
  } catch (error) {
    if (!(error instanceof AnyAgentError)) throw error;
    const own = error.partial?.usage;
    const used = { maxCostUsd: own?.costUsd ?? 0, timeoutMs: Date.now() - startedAt };
    const left = remainder(before?.left ?? plan.limits, used);
    if (!next || !canMoveOn(error) || !left || signal.aborted) {
      throw Object.assign(error, partialWith(attempt.earlier, error));
    }
    const usage = together(attempt.earlier, own);
    return await firstAvailable([next, ...others], plan, signal, { attempt, usage, left });
  } finally {
    stopListening();
    attempt.next.resolve(undefined);
  }
}
