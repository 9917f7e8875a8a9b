// Where the client meets the engine, which is loaded only when an agent is first put to work.
import type { Adapter } from "./adapter/adapter.js";
import { load } from "./body.js";
import { type AgentBinding, type CodingAgent, createClient } from "./client/agent.js";
import { chainOf } from "./client/fallback/fallback.js";
import type { CommandOutput } from "./engine/process/user-command.js";
import { findInstalled, type InstalledAgent } from "./manifest/detect.js";
import { type AgentId, adapterNamed } from "./manifest/registry.js";
import { resolveOptions } from "./manifest/support.js";
import { checkValues } from "./protocol/check-options.js";
import type { Command, Schema, SchemaOutput } from "./protocol/option-values.js";
import type { AgentOptions, CommandOptions, RunOptions } from "./protocol/options.js";
import { invalid } from "./protocol/refusals.js";
import { loadNow } from "./system/load-library.js";

let loaded: ReturnType<typeof load> | undefined;

function engine() {
  loaded ??= loadNow(load);
  return loaded;
}

function choose(source: InstalledAgent | Adapter | string, bin: string | undefined) {
  const choice = (adapter: Adapter, path?: string) => ({
    adapter,
    meta: adapter.meta,
    bin: bin ?? path,
  });
  if (typeof source === "string") return choice(adapterNamed(source));
  const found = (source ?? {}) as Partial<InstalledAgent>;
  const adapter = found.adapter ?? (found as Partial<Adapter>);
  if (adapter.contract === 1) return choice(adapter as Adapter, found.path);
  throw invalid(
    source === undefined
      ? "create() was given no agent. If it came from detect(), none is installed."
      : "create() takes an id, an entry from detect(), or an adapter made by defineAdapter().",
  );
}

/** All that a client needs of an agent on this machine. */
export function localBinding(
  source: InstalledAgent | Adapter | AgentId,
  options: AgentOptions,
): AgentBinding {
  const { bin, ...defaults } = { ...options };
  const agent = choose(source, bin);
  const { adapter } = agent;
  const checkDefaults = () => checkValues(options, "agent");
  const raw = () => {
    checkDefaults();
    return engine().rawHandle(agent, defaults);
  };
  return {
    adapter,
    defaults,
    checkDefaults,
    service: () => engine().localService(agent),
    resolve: (inherited, given) => resolveOptions(adapter, inherited, given),
    raw: {
      buildInvocation: (prompt, given) => raw().buildInvocation(prompt, given),
      spawn: (prompt, given) => raw().spawn(prompt, given),
    },
  };
}

/**
 * Makes an agent from an id, an adapter or an entry from `detect()`. `options` are the defaults
 * for every run. Nothing is checked yet: a missing CLI fails the first run.
 */
export function create<S extends Schema | undefined = undefined>(
  source: InstalledAgent | Adapter | AgentId,
  options: AgentOptions<S> = {},
): CodingAgent<SchemaOutput<S>> {
  return createClient(localBinding(source, options));
}

/**
 * An agent that moves on to the next, with a `warning` event, when one is not installed, too
 * old, signed out, rate limited, out of credit or unavailable. It does so only while nothing can
 * have changed. `result.agent` names who answered.
 */
export function fallback(
  sources: readonly (CodingAgent | InstalledAgent | Adapter | AgentId)[],
): CodingAgent {
  return chainOf(
    sources.map((source) =>
      typeof source === "object" && "run" in source ? source : create(source),
    ),
  );
}

/**
 * Finds the registered agents on PATH and in the usual install folders. Order means nothing.
 * It starts a process only for a program that neither its package nor its path identifies.
 */
export function detect(
  options: Pick<RunOptions, "env" | "inheritEnv"> = {},
): Promise<InstalledAgent[]> {
  return findInstalled(options, (path, flag, env) => engine().askProgram(path, flag, env));
}

/**
 * Runs a program to its end, with no shell, under the same supervision as an agent: nothing that
 * it starts outlives it, an abort, or your program. A non-zero exit is a result, not an error.
 */
export async function runCommand(
  command: Command,
  options: CommandOptions = {},
): Promise<CommandOutput> {
  return engine().runCommand(command, options);
}
