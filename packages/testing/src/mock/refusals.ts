import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Adapter, AnyAgentError, type Host } from "@anyagent/core";

/** The project and the run's own variables, so that a test does not depend on who runs it. */
function withoutTheUser(host: Host): Host {
  const home = join(tmpdir(), randomUUID());
  const own = Object.entries(host.env).filter(([name, value]) => process.env[name] !== value);
  const env = Object.fromEntries(own);
  return { ...host, home, accountHome: () => home, env, ancestors: [host.cwd] };
}

/** The members with which core refuses, before any CLI starts, what `adapter` would refuse. */
export const refusalsOf = (
  adapter: Adapter,
): Pick<Adapter, "refuse" | "valueFlags" | "instructions"> => ({
  valueFlags: adapter.valueFlags,
  instructions: adapter.instructions,
  refuse(prompt, settings, host) {
    try {
      return adapter.refuse?.(prompt, settings, withoutTheUser(host));
    } catch (error) {
      // The mock has sessions of its own.
      if (error instanceof AnyAgentError && error.reason === "session-not-found") return undefined;
      throw error;
    }
  },
});
