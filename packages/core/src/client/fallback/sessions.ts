import { reportedFailure } from "../../adapter/failures/reported-failure.js";
import type { Usage } from "../../protocol/events.js";
import type { SessionOptions } from "../../protocol/options.js";
import { allowance, spendingLimits, usedUp } from "../../protocol/spending.js";
import { addUsage } from "../../protocol/usage.js";
import type { CodingAgent } from "../agent.js";
import type { Session } from "../session.js";

interface Member {
  session: Session;
  options: SessionOptions;
  /** It was opened with a budget or with prices that no longer apply. */
  isStale?: boolean;
}

/** One session for each agent of a chain. They share a budget, so each gets what the others have left. */
export class Sessions {
  readonly #members: Map<CodingAgent, Member>;
  readonly #closing: Promise<void>[] = [];
  #spent: Usage = {};

  constructor(
    agents: CodingAgent[],
    private readonly options: SessionOptions,
  ) {
    const open = (agent: CodingAgent) => ({ session: agent.session(options), options });
    this.#members = new Map(agents.map((agent) => [agent, open(agent)]));
  }

  get isSpent(): boolean {
    return usedUp(this.#limits) !== undefined;
  }

  idOf(agent: CodingAgent): string | undefined {
    return this.#members.get(agent)?.session.id;
  }

  /** The session for this agent's next turn. */
  of(agent: CodingAgent): Session {
    const member = this.#members.get(agent) as Member;
    if (!member.isStale) return member.session;
    const failure = usedUp(this.#limits);
    if (failure) throw reportedFailure(agent.adapter.meta, failure);
    const { session, options } = member;
    this.#closing.push(session.close());
    const budget = allowance(this.#limits);
    const next = agent.session({ ...options, budget, resume: session.id });
    this.#members.set(agent, { session: next, options });
    return next;
  }

  /** Notes what a turn has used on an agent that the chain may yet move on from. */
  charge(agent: CodingAgent, usage: Usage | undefined): void {
    if (!usage || !this.options.budget) return;
    this.#spent = addUsage(this.#spent, usage);
    for (const [other, member] of this.#members) member.isStale ||= other !== agent;
  }

  /** Leaves an agent to its own estimate of the cost, unless its session has begun with the prices. */
  dropPrices(agent: CodingAgent): void {
    const member = this.#members.get(agent) as Member;
    if (!member.options.prices || member.session.id !== undefined) return;
    member.options = { ...member.options, prices: undefined };
    member.isStale = true;
  }

  async close(): Promise<void> {
    for (const member of this.#members.values()) {
      member.isStale = false;
      this.#closing.push(member.session.close());
    }
    await Promise.all(this.#closing);
  }

  get #limits() {
    return spendingLimits(this.options.budget ?? {}, this.#spent, true);
  }
}
