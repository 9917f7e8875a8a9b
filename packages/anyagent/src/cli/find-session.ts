import { resolve } from "node:path";
import {
  AnyAgentError,
  type CodingAgent,
  create,
  detect,
  type PastTurn,
  type RunOptions,
  type SessionInfo,
} from "@anyagent/core";
import { asAnyAgentError, unsupported } from "@anyagent/core/protocol";
import { type AgentFlags, chooseAgent, noAgent } from "./choose-agent.js";
import { withFlagNames } from "./flag-names.js";
import { oneLine } from "./terminal.js";

/** Where to look for a session. */
export interface Search extends Pick<AgentFlags, "agent" | "bin"> {
  /** The options of a run that decide which sessions it can see. */
  place: Pick<RunOptions, "cwd" | "env" | "inheritEnv" | "sandbox" | "trustProject">;
  /** Told of each agent that may have the session, and could not say. */
  warn(message: string): void;
}

// A dozen CLIs that start together would time each other out.
const mostAtOnce = 3;

export function sessionsOf(agent: CodingAgent, options: { cwd?: string; limit: number }) {
  if (agent.supports("sessions")) return agent.sessions(options);
  const { id, name } = agent.adapter.meta;
  if (id.includes(","))
    throw unsupported("Each agent has its own sessions, so give --agent one id.");
  const advice = agent.supports("resume")
    ? " To continue one, give --resume the id that its run printed."
    : "";
  throw unsupported(`${name} cannot list its sessions.${advice}`);
}

export const hasNo = (what: string, agents: CodingAgent[], cwd = ".") =>
  agents.length === 1
    ? `${agents[0]?.adapter.meta.name} has no ${what} in ${resolve(cwd)}.`
    : `No agent has a ${what} in ${resolve(cwd)}.`;

async function candidates({ agent, bin, place: defaults }: Search): Promise<CodingAgent[]> {
  if (agent !== undefined || bin !== undefined)
    return [await chooseAgent({ agent, bin }, { defaults })];
  const installed = await detect();
  if (installed.length === 0) throw noAgent();
  return installed.map((found) => create(found, defaults));
}

/** Each agent's answer. One that fails is warned of, unless none is left to answer. */
async function askEach<Answer>(
  agents: CodingAgent[],
  warn: Search["warn"],
  ask: (agent: CodingAgent) => Promise<Answer[]>,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  const failures = new Map<CodingAgent, AnyAgentError>();
  const waiting = agents.values();
  async function work() {
    for (const agent of waiting) {
      try {
        answers.push(...(await ask(agent)));
      } catch (error) {
        failures.set(agent, asAnyAgentError(error));
      }
    }
  }
  await Promise.all(agents.slice(0, mostAtOnce).map(work));
  if (failures.size === agents.length) throw [...failures.values()][0];
  for (const [{ adapter }, error] of failures) {
    const why = oneLine(withFlagNames(error), 250);
    warn(
      `The sessions of ${adapter.meta.name} are left out, and the one that you mean may be among them. ${why}`,
    );
  }
  return answers;
}

function notFound(words: string, advice: string) {
  const details = { reason: "session-not-found", advice } as const;
  return new AnyAgentError("Invocation", `${words} ${advice}`, details);
}

/** The project's latest session, on the agent that is named or else on any. `advice` is for when there is none. */
export async function latestSession(
  search: Search,
  advice: string,
): Promise<{ agent: CodingAgent; session: SessionInfo }> {
  const agents = await candidates(search);
  const found = await askEach(agents, search.warn, async (agent) =>
    (await sessionsOf(agent, { limit: 1 })).map((session) => ({ agent, session })),
  );
  const [latest] = found.sort((a, b) => +b.session.updatedAt - +a.session.updatedAt);
  if (latest) return latest;
  throw notFound(hasNo("session", agents, search.place.cwd), advice);
}

/** The turns of the session with this id, on the agent that is named or else on any. */
export async function sessionWithId(
  id: string,
  search: Search,
): Promise<{ agent: CodingAgent; turns: PastTurn[] }> {
  const agents = await candidates(search);
  // Another agent's failure matters only if the session is nowhere else.
  const warnings: string[] = [];
  let isFound = false;
  async function ask(agent: CodingAgent) {
    if (isFound) return [];
    try {
      const turns = await agent.history(id);
      isFound = true;
      return [{ agent, turns }];
    } catch (error) {
      if (asAnyAgentError(error).reason === "session-not-found") return [];
      throw error;
    }
  }
  const [found] = await askEach(agents, (message) => warnings.push(message), ask);
  if (found) return found;
  for (const message of warnings) search.warn(message);
  const advice = "Check the id and the folder with `anyagent sessions`.";
  throw notFound(hasNo(`session ${id}`, agents, search.place.cwd), advice);
}
