import type { RunOptions } from "../contract/options.js";

/** A run's options over its defaults. `env`, `mcp` and `extraArgs` add to theirs. */
export function mergeOptions(defaults: RunOptions, options: RunOptions): RunOptions {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  // A read-only turn in a session with tools is a request to go without them.
  const inheritedServers = options.readOnly ? undefined : defaults.mcp;
  return {
    ...defaults,
    ...Object.fromEntries(given),
    env: { ...defaults.env, ...options.env },
    mcp: { ...inheritedServers, ...options.mcp },
    extraArgs: [...(defaults.extraArgs ?? []), ...(options.extraArgs ?? [])],
  };
}
