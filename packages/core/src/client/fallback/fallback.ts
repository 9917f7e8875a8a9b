import type { Adapter } from "../../adapter/adapter.js";
import { checkSupport } from "../../manifest/support.js";
import { type Capabilities, capabilityNames } from "../../protocol/capabilities.js";
import { checkValues } from "../../protocol/check-options.js";
import { mergeOptions } from "../../protocol/merge-options.js";
import { invalid } from "../../protocol/refusals.js";
import { type CodingAgent, createClient } from "../agent.js";
import type { Some } from "./attempts.js";
import { chainService, isSome } from "./service.js";

const askEach = "Each agent has its own sessions, so ask each.";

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
      sessions: false,
      history: false,
    },
    caveats: {
      resume: "Resume with the agent that result.agent names.",
      sessions: askEach,
      history: askEach,
    },
    transport: (settings, host) => agents[0].adapter.transport(settings, host),
  };
}

/** A default of any agent's that guards a run, or makes it wait, counts as the chain's. */
function sharedDefaults(agents: CodingAgent[]): CodingAgent["defaults"] {
  const guards = (["sandbox", "timeoutMs", "approvals", "questions"] as const).flatMap((name) => {
    const value = agents.map(({ defaults }) => defaults?.[name]).find(Boolean);
    return value ? [[name, value]] : [];
  });
  return Object.freeze(Object.fromEntries(guards));
}

/** One agent that stands for these, in their order. */
export function chainOf(agents: CodingAgent[]): CodingAgent {
  if (!isSome(agents)) throw invalid("fallback() needs at least one agent.");
  const adapter = chainAdapter(agents);
  const client = createClient({
    adapter,
    raw: agents[0].raw,
    // Each agent adds its own, and checks how they go together.
    defaults: {},
    service: () => chainService(agents),
    resolve(defaults, given) {
      checkValues(given, "run");
      const options = mergeOptions(defaults, given);
      for (const each of agents)
        checkSupport(each.adapter, mergeOptions({ prices: each.defaults?.prices }, options));
      // Whether a cost can be limited goes by each agent's prices, and has just been checked.
      checkSupport(adapter, { ...options, maxCostUsd: undefined });
      return options;
    },
  });
  // Behind a wrapper that hides them, they are unknown, and so are the chain's.
  const defaults = agents.every((agent) => agent.defaults) ? sharedDefaults(agents) : undefined;
  return { ...client, defaults } as CodingAgent;
}
