import { type RunOptions, runOptionRows } from "./options.js";

/** A run's options over its defaults. Some, such as `env`, add to theirs. */
export function mergeOptions(defaults: RunOptions, given: RunOptions): RunOptions {
  // A read-only turn in a session with tools or a check is a request to go without them.
  const inherited = given.readOnly ? { ...defaults, mcp: undefined, until: undefined } : defaults;
  const merged: Record<string, unknown> = {};
  for (const [name, { type }] of runOptionRows) {
    const value = type.merge?.(inherited[name], given[name]) ?? given[name] ?? inherited[name];
    if (value !== undefined) merged[name] = value;
  }
  return merged;
}
