import type { Adapter } from "./contract/adapter.js";
import { AnyAgentError } from "./errors.js";

// Global, so that two copies of core in one program see the same adapters.
const key = Symbol.for("anyagent.registry.v1");

function factories(): Map<string, () => Adapter> {
  const holder = globalThis as { [key]?: Map<string, () => Adapter> };
  holder[key] ??= new Map();
  return holder[key];
}

/** Makes an adapter known to `detect()` and to `create(id)`. It replaces one with the same id. */
export function register(factory: () => Adapter): void {
  factories().set(factory().meta.id, factory);
}

/** Every registered adapter. */
export function registered(): Adapter[] {
  return [...factories().values()].map((factory) => factory());
}

export function adapterNamed(name: string): Adapter {
  const adapters = registered();
  const adapter =
    adapters.find(({ meta }) => meta.id === name) ??
    adapters.find(({ meta }) => meta.aliases?.includes(name));
  if (adapter) return adapter;
  const known = adapters.map(({ meta }) => meta.id).join(", ");
  const advice = known ? `Known agents: ${known}.` : "Import its adapter package first.";
  throw new AnyAgentError("InvalidOptions", `Unknown agent "${name}". ${advice}`);
}
