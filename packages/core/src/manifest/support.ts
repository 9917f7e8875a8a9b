import type { Adapter } from "../adapter/adapter.js";
import type { Capabilities, Capability } from "../protocol/capabilities.js";
import { checkCombination, checkValues, isUsed } from "../protocol/check-options.js";
import { mergeOptions } from "../protocol/merge-options.js";
import { hasPrices, type RunOptions, runOptionRows } from "../protocol/options.js";
import { unsupported } from "../protocol/refusals.js";

/** A capability, or an option that needs one under another name. */
export type Feature = Capability | "schema" | "onPermission" | "onQuestion";

export function supports(capabilities: Capabilities, feature: Feature): boolean {
  const name = runOptionRows.find(([option]) => option === feature)?.[1].capability ?? feature;
  return Object.hasOwn(capabilities, name) && Boolean(capabilities[name as Capability]);
}

/** Whether the run promises that none of the project's code runs unless the model runs it. */
export const barsProjectCode = (options: RunOptions) =>
  Boolean(options.readOnly || options.onlyMcpTools) || options.trustProject === false;

/** `ephemeral` for a run whose session is of no later use: on if it can be, unless the caller chose. */
export function ephemeralIfAble(
  { capabilities }: { capabilities: Capabilities },
  { ephemeral, resume }: RunOptions,
): boolean {
  return ephemeral ?? (Boolean(capabilities.ephemeral) && resume === undefined);
}

/** Whether core works out the cost as the run goes, from the caller's prices. */
export const isPricedByCore = (capabilities: Capabilities, options: RunOptions) =>
  Boolean(capabilities.maxTokens) && hasPrices(options);

/** Each of these options that calls on a capability, with that capability. */
const needsOf = (capabilities: Capabilities, options: RunOptions) =>
  runOptionRows.flatMap(([name, { capability }]): [keyof RunOptions, Capability][] => {
    if (!capability || !isUsed(options, name)) return [];
    const isPriced = name === "maxCostUsd" && isPricedByCore(capabilities, options);
    return [[name, isPriced ? "maxTokens" : capability]];
  });

/** The capabilities that these options call on. */
export const capabilitiesUsed = ({ capabilities }: Adapter, options: RunOptions): Capability[] =>
  needsOf(capabilities, options).map(([, capability]) => capability);

/** Refuses `use`, which is a method or the `option`, on an agent that lacks the capability for it. */
export function requireCapability(
  adapter: Adapter,
  capability: Capability,
  use: string,
  option?: string,
): void {
  if (adapter.capabilities[capability]) return;
  const caveat = adapter.caveats?.[capability];
  const gap = use.startsWith(capability) ? use : `${use} (capability ${capability})`;
  const problem = `${adapter.meta.id} does not support ${gap}.${caveat ? ` ${caveat}` : ""}`;
  const lacksOnlyPrices = capability === "maxCostUsd" && adapter.capabilities.maxTokens;
  const remedy = { conflicts: ["prices"], advice: 'Give the price of its model in "prices".' };
  throw unsupported(problem, { option, ...(lacksOnlyPrices && remedy) });
}

/** Refuses options that this agent cannot honour. */
export function checkSupport(adapter: Adapter, options: RunOptions): void {
  for (const [name, capability] of needsOf(adapter.capabilities, options)) {
    const use = options[name] === false ? `${name}: false` : name;
    requireCapability(adapter, capability, use, name);
  }
  const { efforts, meta } = adapter;
  if (options.effort !== undefined && efforts && !efforts.includes(options.effort)) {
    const accepted = efforts.join(", ");
    throw unsupported(
      `${meta.id} does not accept effort "${options.effort}" (accepts: ${accepted})`,
      { option: "effort" },
    );
  }
}

/** The options that apply, once they are known to be good together and on this agent. */
export function resolveOptions(adapter: Adapter, defaults: RunOptions, given: RunOptions) {
  checkValues(given, "run");
  const options = mergeOptions(defaults, given);
  checkCombination(options);
  checkSupport(adapter, options);
  return options;
}
