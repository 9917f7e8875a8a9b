import { onAbort, throwIfAborted } from "../../async/abort.js";
import { type Deferred, deferred } from "../../async/timing.js";
import { AnyAgentError } from "../../protocol/error.js";
import type { FailureReason, RunResult, Usage } from "../../protocol/events.js";
import type { RunOptions } from "../../protocol/options.js";
import { together } from "../../protocol/usage.js";
import { type CodingAgent, screen } from "../agent.js";
import type { Run } from "../run.js";
import { needsNoPrices, remainder, type Used } from "./limits.js";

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

/** One prompt, as `fallback` gives it to each agent in turn. */
export interface Plan {
  /** `changes` go over the options: what is left of the limits, and perhaps no prices. */
  start(agent: CodingAgent, changes: RunOptions): Run;
  /** All that the chain was given for this run. */
  options: RunOptions;
  onAttempt(attempt: Attempt): void;
  /** Hears what a failed attempt has used, and tells whether another may follow. */
  charge?(agent: CodingAgent, usage: Usage | undefined): boolean;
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

/** An error's `partial`, with what earlier agents have used. */
export const partialWith = (
  earlier: Usage | undefined,
  { partial }: Pick<AnyAgentError, "partial">,
) =>
  earlier && { partial: { text: partial?.text ?? "", usage: together(earlier, partial?.usage) } };

/** Gives the prompt to each agent in turn, while the ones before it have changed nothing. */
export async function firstAvailable(
  [agent, ...others]: Some<CodingAgent>,
  plan: Plan,
  signal: AbortSignal,
  before?: { attempt: Attempt; used: Used; changes: RunOptions },
): Promise<{ attempt: Attempt; result: RunResult }> {
  throwIfAborted(signal);
  const startedAt = Date.now();
  const { used: earlier, changes = {} } = before ?? {};
  const run = plan.start(agent, changes);
  const attempt: Attempt = { agent, run, earlier: earlier?.usage, next: deferred() };
  plan.onAttempt(attempt);
  before?.attempt.next.resolve(attempt);
  const stopListening = onAbort(signal, () => run.abort(signal.reason));
  try {
    return { attempt, result: await run };
  } catch (error) {
    if (!(error instanceof AnyAgentError)) throw error;
    const own = error.partial?.usage;
    const used = {
      usage: together(earlier?.usage, own),
      maxTurns: (earlier?.maxTurns ?? 0) + (error.modelReplies ?? 0),
      timeoutMs: (earlier?.timeoutMs ?? 0) + Date.now() - startedAt,
    };
    const hasRoom = plan.charge?.(agent, own) ?? true;
    const isUnpriced = needsNoPrices(agent, { ...plan.options, ...changes }, error);
    const [next, ...later] = isUnpriced ? [agent, ...others] : canMoveOn(error) ? others : [];
    const left = next && hasRoom && !signal.aborted && remainder(next, plan.options, used);
    if (!left) throw Object.assign(error, partialWith(attempt.earlier, error));
    if (isUnpriced) left.prices = undefined;
    return await firstAvailable([next, ...later], plan, signal, { attempt, used, changes: left });
  } finally {
    stopListening();
    attempt.next.resolve(undefined);
  }
}
