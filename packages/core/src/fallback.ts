import { onAbort } from "./abort.js";
import { type CodingAgent, create } from "./agent.js";
import type { Adapter, AuthStatus } from "./contract/adapter.js";
import { type Capabilities, capabilityNames } from "./contract/capabilities.js";
import type { RunOptions, SessionOptions } from "./contract/options.js";
import type { InstalledAgent } from "./detect.js";
import { asyncDispose } from "./dispose.js";
import { AnyAgentError, type FailureReason } from "./errors.js";
import { checkSupport } from "./options/support.js";
import { invalid, validateOptions } from "./options/validate.js";
import { createQueue } from "./queue.js";
import { type Run, type RunControl, type Summary, startRun } from "./run.js";
import type { Session } from "./session.js";

type Some<T> = [T, ...T[]];

const isSome = <T>(list: T[]): list is Some<T> => list.length > 0;

const unavailable: (FailureReason | undefined)[] = ["not-installed", "auth", "rate-limit"];

function mayMoveOn(error: unknown, agent: CodingAgent): error is AnyAgentError {
  if (!(error instanceof AnyAgentError) || !unavailable.includes(error.reason)) return false;
  // An agent that does not stream may have run tools before a rate limit, without saying so.
  return error.reason !== "rate-limit" || agent.supports("streaming");
}

/** Tries each agent in turn. `commit` hears of the one that has run a tool, or has answered. */
async function firstAvailable(
  [agent, ...others]: Some<CodingAgent>,
  start: (agent: CodingAgent) => Run,
  control: RunControl,
  commit?: (agent: CodingAgent) => void,
): Promise<Summary> {
  const run = start(agent);
  const stopListening = onAbort(control.signal, () => run.abort(control.signal.reason));
  let committed = false;
  try {
    for await (const event of run) {
      committed ||= event.type === "tool-call" || event.type === "done";
      if (committed) commit?.(agent);
      if (event.type !== "done") control.emit(event);
    }
    const { events: _alreadyPassedOn, ...summary } = await run;
    return summary;
  } catch (error) {
    if (committed || !isSome(others) || !mayMoveOn(error, agent)) throw error;
    const message = `${error.message.split("\n")[0]} Trying ${others[0].adapter.meta.name} instead.`;
    control.emit({ type: "warning", message });
    return await firstAvailable(others, start, control, commit);
  } finally {
    stopListening();
  }
}

/** Asks each agent until one is there to answer. */
async function firstAnswer<T>(
  [agent, ...others]: Some<CodingAgent>,
  ask: (agent: CodingAgent) => Promise<T>,
): Promise<T> {
  return ask(agent).catch((error: unknown) => {
    if (!isSome(others) || !mayMoveOn(error, agent)) throw error;
    return firstAnswer(others, ask);
  });
}

/** Stands for the whole chain: it can do what every agent can, since any may be the one to answer. */
function chainAdapter(agents: Some<CodingAgent>): Adapter {
  const shared = capabilityNames.map((name) => {
    const levels = agents.map((agent) => agent.capabilities[name]);
    return [name, levels.every(Boolean) && (levels.includes("emulated") ? "emulated" : "native")];
  });
  const metas = agents.map(({ adapter }) => adapter.meta);
  return {
    contract: 1,
    meta: {
      id: metas.map(({ id }) => id).join(),
      name: metas.map(({ name }) => name).join(" or "),
      bin: [],
    },
    capabilities: {
      ...(Object.fromEntries(shared) as Capabilities),
      resume: false,
      forkSession: false,
    },
    caveats: { resume: "Resume with the agent that result.agent names." },
    transport: agents[0].adapter.transport,
  };
}

/** A session that falls back on its first turn, and then stays with the agent that has its history. */
function chainSession(agents: Some<CodingAgent>, options: SessionOptions): Session {
  const sessions = new Map(agents.map((agent) => [agent, agent.session(options)]));
  const sessionOf = (agent: CodingAgent) => sessions.get(agent) as Session;
  const queue = createQueue();
  let candidates = agents;
  const commit = (agent: CodingAgent) => {
    candidates = [agent];
  };
  const closing = new AbortController();
  const close = async () => {
    closing.abort(new Error("The session was closed."));
    await Promise.all([...sessions.values()].map((session) => session.close()));
  };
  return {
    get id() {
      return candidates.length === 1 ? sessionOf(candidates[0]).id : undefined;
    },
    run: (prompt, given = {}) =>
      // Once it is closed, the agent's own session refuses the turn.
      startRun(closing.signal.aborted ? [] : [options, given, closing], (control) => {
        const start = (agent: CodingAgent) => sessionOf(agent).run(prompt, given);
        return queue.add(control.signal, () => firstAvailable(candidates, start, control, commit));
      }),
    warm: () => firstAnswer(candidates, (agent) => sessionOf(agent).warm()),
    close,
    [asyncDispose]: close,
  };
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

/**
 * An agent that moves on to the next when one is not installed, signed out or rate limited, with
 * a `warning` event. It does so only while no tool has run. `result.agent` names who answered.
 */
export function fallback(
  sources: readonly (CodingAgent | InstalledAgent | Adapter | string)[],
): CodingAgent {
  const agents = sources.map((source) =>
    typeof source === "object" && "run" in source ? source : create(source),
  );
  if (!isSome(agents)) throw invalid("fallback() needs at least one agent.");
  const adapter = chainAdapter(agents);
  const check = (options: RunOptions) => {
    for (const agent of agents) checkSupport(agent.adapter, options);
    checkSupport(adapter, options);
  };
  return {
    adapter,
    capabilities: adapter.capabilities,
    raw: agents[0].raw,
    supports: (capability) => Boolean(adapter.capabilities[capability]),
    run: (prompt, options = {}) =>
      startRun([options], (control) => {
        validateOptions(options, "run");
        check(options);
        return firstAvailable(agents, (agent) => agent.run(prompt, options), control);
      }),
    session(options = {}) {
      validateOptions(options, "session");
      check(options);
      return chainSession(agents, options);
    },
    version: () => firstAnswer(agents, (agent) => agent.version()),
    models: () => firstAnswer(agents, (agent) => agent.models()),
    authStatus: () => chainAuthStatus(agents),
  };
}
