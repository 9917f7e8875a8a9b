import type { LanguageModelV4CallOptions, SharedV4Warning } from "@ai-sdk/provider";
import type { CodingAgent } from "@anyagent/core";

export type Warn = (warning: SharedV4Warning) => void;

export const unsupportedSetting = (feature: string, details: string): SharedV4Warning => ({
  type: "unsupported",
  feature,
  details,
});

const samplingSettings = [
  "maxOutputTokens",
  "temperature",
  "topP",
  "topK",
  "presencePenalty",
  "frequencyPenalty",
  "seed",
] as const;

/** A warning for each setting that no coding agent takes. */
export function unusedSettings(call: LanguageModelV4CallOptions): SharedV4Warning[] {
  const unused: string[] = samplingSettings.filter((name) => call[name] !== undefined);
  if (call.stopSequences?.length) unused.push("stopSequences");
  // The AI SDK adds that one by itself.
  if (Object.keys(call.headers ?? {}).some((name) => name.toLowerCase() !== "user-agent")) {
    unused.push("headers");
  }
  const warnings = unused.map((name) =>
    unsupportedSetting(name, "A coding agent makes its own model requests."),
  );
  if (!call.providerOptions?.anyagent) return warnings;
  return [...warnings, unsupportedSetting("providerOptions", "Give run options to agentModel().")];
}

/** The agent's word for the call's `reasoning`, if it has one. */
export function effortFor(
  agent: CodingAgent,
  { reasoning = "provider-default" }: LanguageModelV4CallOptions,
  warn: Warn,
): string | undefined {
  if (reasoning === "provider-default") return undefined;
  const { efforts, meta } = agent.adapter;
  const effort = reasoning === "none" && efforts?.includes("off") ? "off" : reasoning;
  const hasEffort = agent.supports("effort");
  if (hasEffort && (efforts?.includes(effort) ?? true)) return effort;
  const has = hasEffort ? `has the efforts ${efforts?.join(", ")}` : "has no setting for it";
  warn(unsupportedSetting("reasoning", `${meta.id} ${has}.`));
  return undefined;
}
