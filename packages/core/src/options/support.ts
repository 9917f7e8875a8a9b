import type { Adapter } from "../contract/adapter.js";
import type { Capabilities, Capability } from "../contract/capabilities.js";
import type { RunOptions } from "../contract/options.js";
import { AnyAgentError } from "../errors.js";
import { invalid } from "./validate.js";

const capabilityFor = {
  model: "model",
  effort: "effort",
  systemPrompt: "systemPrompt",
  cwd: "cwd",
  attachments: "attachments",
  mcp: "mcp",
  onlyMcpTools: "onlyMcpTools",
  readOnly: "readOnly",
  schema: "structuredOutput",
  forkSession: "forkSession",
  resume: "resume",
  onPermission: "approvals",
  maxTurns: "maxTurns",
  maxCostUsd: "maxCostUsd",
} satisfies Partial<Record<keyof RunOptions, Capability>>;

type Option = keyof typeof capabilityFor;

/** A capability, or an option that needs one. */
export type Feature = Capability | Option;

export function supports(capabilities: Capabilities, feature: Feature): boolean {
  const name = Object.hasOwn(capabilityFor, feature) ? capabilityFor[feature as Option] : feature;
  return Object.hasOwn(capabilities, name) && Boolean(capabilities[name as Capability]);
}

export const unsupported = (message: string) => new AnyAgentError("UnsupportedCapability", message);

function isUsed(options: RunOptions, name: Option): boolean {
  if (name === "attachments" || name === "mcp") return Object.keys(options[name] ?? {}).length > 0;
  return Boolean(options[name]);
}

export function requireCapability(adapter: Adapter, capability: Capability, use: string): void {
  if (adapter.capabilities[capability]) return;
  const caveat = adapter.caveats?.[capability];
  const gap = use.startsWith(capability) ? use : `${use} (capability ${capability})`;
  throw unsupported(`${adapter.meta.id} does not support ${gap}.${caveat ? ` ${caveat}` : ""}`);
}

/** Refuses options that contradict each other. */
export function checkCombination(options: RunOptions): void {
  if (options.forkSession && options.resume === undefined) {
    throw invalid('Forking needs "resume", the id of the session to branch from.');
  }
  if (options.readOnly && isUsed(options, "mcp")) {
    throw invalid('"readOnly" allows no MCP tool, so it cannot be combined with "mcp".');
  }
  for (const name of ["slashCommands", "onlyMcpTools"] as const) {
    if (options.readOnly && options[name]) {
      throw invalid(`"readOnly" cannot be combined with "${name}".`);
    }
  }
}

/** Refuses options that this agent cannot honour. */
export function checkSupport(adapter: Adapter, options: RunOptions): void {
  for (const name of Object.keys(capabilityFor) as Option[]) {
    if (isUsed(options, name)) requireCapability(adapter, capabilityFor[name], name);
  }
  const { efforts, meta } = adapter;
  if (options.effort !== undefined && efforts && !efforts.includes(options.effort)) {
    const accepted = efforts.join(", ");
    throw unsupported(
      `${meta.id} does not accept effort "${options.effort}" (accepts: ${accepted})`,
    );
  }
}
