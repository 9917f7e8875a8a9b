import { createQueue } from "../../async/queue.js";
import { startTask } from "../../async/task.js";
import type { AnyAgentError } from "../../protocol/error.js";
import { mergeOptions } from "../../protocol/merge-options.js";
import type { RunOptions } from "../../protocol/options.js";
import type { AuthStatus, Readiness } from "../../protocol/queries.js";
import { revive } from "../../protocol/revive.js";
import type {
  AgentService,
  Caller,
  Calls,
  RunRequest,
  SessionCaller,
  SessionRequest,
  SessionService,
} from "../../protocol/service.js";
import type { CodingAgent } from "../agent.js";
import type { Run } from "../run.js";
import {
  canMoveOn,
  firstAvailable,
  isOutOfService,
  type Plan,
  type Some,
  screenEach,
} from "./attempts.js";
import { pricedIfAble } from "./limits.js";
import { ChainRun } from "./run.js";
import { Sessions } from "./sessions.js";

export const isSome = <T>(list: T[]): list is Some<T> => list.length > 0;

/** Asks each agent until one is there to answer. */
async function firstAnswer<T>(
  [agent, ...others]: Some<CodingAgent>,
  ask: (agent: CodingAgent) => Promise<T>,
): Promise<T> {
  return ask(agent).catch((error: unknown) => {
    if (!isSome(others) || !isOutOfService(error)) throw error;
    return firstAnswer(others, ask);
  });
}

/** Any agent may be the one to answer, so each is checked, and what one refuses is refused. */
async function checkEach(agents: CodingAgent[], options: RunOptions): Promise<Readiness> {
  await screenEach(agents, options);
  const outcomes = await Promise.allSettled(
    agents.map((agent) =>
      pricedIfAble(agent, options, (changes) => agent.check({ ...options, ...changes })),
    ),
  );
  const errors = outcomes.flatMap((each) => (each.status === "rejected" ? [each.reason] : []));
  const refusal = errors.find((error) => !isOutOfService(error));
  const ready = outcomes.find((each) => each.status === "fulfilled");
  if (refusal || !ready) throw refusal ?? errors.at(-1);
  return ready.value;
}

async function chainAuthStatus(agents: CodingAgent[]): Promise<AuthStatus> {
  const statuses = await Promise.all(
    agents.map((agent) =>
      agent.authStatus().catch((error: AnyAgentError): AuthStatus => {
        return { state: error.reason === "not-installed" ? "unauthenticated" : "unknown" };
      }),
    ),
  );
  const usable = statuses.find(({ state }) => state !== "unauthenticated");
  return usable ?? statuses.find(({ hint }) => hint) ?? { state: "unauthenticated" };
}

/** The chain's readers read each agent's run, so no default of an agent's may drop its events. */
const optionsFor = (request: RunRequest, caller: Caller): RunOptions => ({
  ...revive(request, caller),
  keepEvents: request.options.keepEvents ?? true,
});

async function sessionIdOf(run: Run): Promise<string | undefined> {
  for await (const { event } of run.entries()) if (event.type === "session") return event.sessionId;
  return undefined;
}

/** A session that falls back on its first turn, and then stays with the agent that has its history. */
function chainSession(
  agents: Some<CodingAgent>,
  request: SessionRequest,
  caller: SessionCaller,
): SessionService {
  const { forkSession: fork, ...defaults } = revive(request, caller);
  const { keepAliveMs, budget } = request;
  const sessions = new Sessions(agents, { ...defaults, fork, keepAliveMs, budget });
  const queue = createQueue();
  let candidates = agents;

  async function turn(plan: Plan, signal: AbortSignal) {
    let last = candidates[0];
    let isUnderWay = true;
    const start: Plan["start"] = (agent, changes) => {
      last = agent;
      if ("prices" in changes) sessions.dropPrices(agent);
      const run = plan.start(agent, changes);
      void sessionIdOf(run).then((id) => id && isUnderWay && caller.onSessionId(id));
      return run;
    };
    try {
      const outcome = await firstAvailable(candidates, { ...plan, start }, signal);
      candidates = [last];
      return outcome;
    } catch (error) {
      // Only that agent's session has the prompt, saved or not.
      const hasPrompt = sessions.idOf(last) !== undefined || signal.aborted;
      if (hasPrompt && !canMoveOn(error)) candidates = [last];
      throw error;
    } finally {
      isUnderWay = false;
      caller.onSessionId(candidates.length === 1 ? sessions.idOf(candidates[0]) : undefined);
    }
  }

  const warm = (agent: CodingAgent) =>
    pricedIfAble(agent, defaults, async (changes) => {
      if (changes) sessions.dropPrices(agent);
      await sessions.of(agent).warm();
    });

  return {
    start: (turnRequest, turnCaller) =>
      new ChainRun(turnRequest, (signal, onAttempt) => {
        const options = optionsFor(turnRequest, turnCaller);
        const plan: Plan = {
          start: (agent, changes) =>
            sessions.of(agent).run(turnRequest.prompt, { ...options, ...changes }),
          options: mergeOptions(defaults, options),
          onAttempt,
          charge(agent, usage) {
            sessions.charge(agent, usage);
            return !sessions.isSpent;
          },
        };
        return queue.add(signal, async () => {
          await screenEach(candidates.slice(1), plan.options);
          return turn(plan, signal);
        });
      }),
    call: (method) =>
      startTask((signal) => {
        if (method === "close") return sessions.close();
        // Only a signal of the whole session's aborts these, after which it takes no more turns.
        signal.addEventListener("abort", () => void sessions.close());
        if (method === "warm") return firstAnswer(candidates, warm);
        return queue.add(signal, () => sessions.of(candidates[0]).compact());
      }),
  };
}

/** The service of `fallback`. It uses only the public members of its agents. */
export const chainService = (agents: Some<CodingAgent>): AgentService => ({
  start: (request, caller) =>
    new ChainRun(request, async (signal, onAttempt) => {
      const options = optionsFor(request, caller);
      await screenEach(agents.slice(1), options);
      const start: Plan["start"] = (agent, changes) =>
        agent.run(request.prompt, { ...options, ...changes });
      return firstAvailable(agents, { start, options, onAttempt }, signal);
    }),
  open: (request, caller) => chainSession(agents, request, caller),
  call: (method, request, caller) =>
    startTask(async (signal) => {
      const first = <T>(ask: (agent: CodingAgent) => Promise<T>) => firstAnswer(agents, ask);
      const calls: { [Method in keyof Calls]: () => Promise<Calls[Method]> } = {
        check: () => checkEach(agents, { ...revive(request, caller), signal }),
        screen: () => screenEach(agents, revive(request, caller)),
        version: () => first((agent) => agent.version()),
        models: () => first((agent) => agent.models()),
        authStatus: () => chainAuthStatus(agents),
        usageStatus: () => first((agent) => agent.usageStatus()),
        // The client refuses these two, since a chain does not claim them.
        sessions: () => agents[0].sessions(),
        history: () => agents[0].history(request.sessionId ?? ""),
      };
      return calls[method]();
    }),
});
