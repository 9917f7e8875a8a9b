import type { LanguageModelV4CallOptions, SharedV4Warning } from "@ai-sdk/provider";
import type { CodingAgent, JsonSchema, RunOptions } from "@anyagent/core";
import { type ToolOffer, toolOffer } from "./offer.js";
import { renderPrompt } from "./prompt.js";
import { effortFor, unusedSettings } from "./settings.js";

/** One call of the AI SDK's, as the run that answers it. */
export interface Step {
  agent: CodingAgent;
  prompt: string;
  options: RunOptions;
  tools: ToolOffer["tools"];
  warnings: SharedV4Warning[];
  call: LanguageModelV4CallOptions;
}

function schemaFor({ responseFormat }: LanguageModelV4CallOptions): JsonSchema | undefined {
  if (responseFormat?.type !== "json") return undefined;
  const { schema, name, description } = responseFormat;
  return { ...schema, ...(name && { title: name }), ...(description && { description }) };
}

export function planStep(
  agent: CodingAgent,
  defaults: RunOptions,
  call: LanguageModelV4CallOptions,
): Step {
  const warnings = unusedSettings(call);
  const warn = (warning: SharedV4Warning) => void warnings.push(warning);
  const { prompt, system, files } = renderPrompt(call.prompt, warn);
  const { tools, demand } = toolOffer(agent, defaults, call, warn);
  const systemPrompt = [defaults.systemPrompt, ...system, demand].filter(Boolean).join("\n\n");
  const options = {
    ...defaults,
    ...(systemPrompt && { systemPrompt }),
    ...(files.length > 0 && { attachments: [...(defaults.attachments ?? []), ...files] }),
    effort: effortFor(agent, call, warn) ?? defaults.effort,
    schema: schemaFor(call),
    keepEvents: false,
  };
  return { agent, prompt, options, tools, warnings, call };
}
