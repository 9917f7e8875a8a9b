import type { Adapter } from "../contract/adapter.js";
import type { RunOptions } from "../options/table.js";
import { type CliChoice, CliContext } from "../process/cli-context.js";
import { confine } from "../process/confinement.js";
import { hostFor } from "./host.js";

/** Where and with what an agent runs under these options, which may be in a sandbox. */
export function contextFor(
  agent: CliChoice & { adapter: Adapter },
  options: RunOptions,
  { isQuestion = false } = {},
): CliContext {
  const context = new CliContext(agent, options);
  const { sandbox, env: givenEnv = {}, mcp = {} } = options;
  if (!sandbox) return context;
  const { cwd, env, files } = context;
  const footprint = agent.adapter.footprint?.(hostFor(context)) ?? {};
  const order = { agent: agent.meta.id, cwd, env, givenEnv, footprint, mcp, files, isQuestion };
  context.enter(confine(sandbox, order));
  return context;
}
