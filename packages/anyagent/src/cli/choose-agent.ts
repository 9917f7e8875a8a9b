import {
  AnyAgentError,
  type CodingAgent,
  create,
  detect,
  fallback,
  type RunOptions,
  registered,
} from "@anyagent/core";
import { installCommand } from "@anyagent/core/internal";
import { defaultAgents, namedAgents } from "./named-agents.js";
import { cancelled, pick } from "./questions.js";
import { canAsk, table } from "./terminal.js";

function installList(): string {
  const rows = registered().flatMap(({ meta }) =>
    meta.install ? [[meta.name, installCommand(meta) ?? ""]] : [],
  );
  return `Install one:\n${table(rows)}`;
}

export const installAdvice = () => `No coding agent was found. ${installList()}`;

export const noAgent = () =>
  new AnyAgentError("Invocation", installAdvice(), {
    reason: "not-installed",
    advice: installList(),
  });

export interface AgentFlags {
  agent?: string;
  bin?: string;
  model?: string;
}

interface Choosing {
  /** What to ask if several are installed. */
  question?: string;
  defaults?: RunOptions;
}

/** The agent named by `--agent` or `ANYAGENT_AGENT`, the only one installed, or the one that the person picks. */
export async function chooseAgent(
  flags: AgentFlags,
  { question = "Which agent should run, and be billed?", defaults }: Choosing = {},
): Promise<CodingAgent> {
  const { bin } = flags;
  const named = flags.agent === undefined ? defaultAgents(flags) : namedAgents(flags.agent, flags);
  if (bin !== undefined && named.length !== 1) {
    throw new AnyAgentError(
      "InvalidOptions",
      "--bin needs --agent, with the one agent that it is.",
    );
  }
  const agents = named.map(({ id, model }) => create(id, { ...defaults, bin, model }));
  if (agents.length > 1) return fallback(agents);
  if (agents[0]) return agents[0];

  const installed = await detect();
  const [first] = installed;
  if (!first) throw noAgent();
  if (installed.length === 1) return create(first, defaults);
  if (canAsk) {
    const index = await pick(
      question,
      installed.map(({ name }) => ({ label: name })),
    );
    const chosen = index === undefined ? undefined : installed[index];
    if (!chosen) throw cancelled();
    return create(chosen, defaults);
  }
  const list = table(installed.map(({ id, name }) => [`--agent ${id}`, name]));
  throw new AnyAgentError(
    "InvalidOptions",
    `Several agents are installed. Choose one, or set ANYAGENT_AGENT:\n${list}`,
  );
}
