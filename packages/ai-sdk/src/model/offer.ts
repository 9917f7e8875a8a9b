import type { LanguageModelV4CallOptions, LanguageModelV4FunctionTool } from "@ai-sdk/provider";
import type { CodingAgent, RunOptions } from "@anyagent/core";
import type { PreparedTool } from "@anyagent/tools";
import { unsupportedSetting, type Warn } from "./settings.js";

/** The caller's tools that the agent gets. */
export interface ToolOffer {
  tools: Omit<PreparedTool, "call">[];
  /** The instruction that stands in for `toolChoice`. */
  demand?: string;
}

function describe(tool: LanguageModelV4FunctionTool, warn: Warn): ToolOffer["tools"][number] {
  const { name, description = "", inputSchema, inputExamples = [], strict } = tool;
  if (strict)
    warn(unsupportedSetting("strict", `The input of "${name}" is only checked afterwards.`));
  const examples = inputExamples.map(({ input }) => `Example input: ${JSON.stringify(input)}`);
  return {
    name,
    description: [description, ...examples].join("\n"),
    inputSchema: { ...inputSchema },
  };
}

function obstacle(agent: CodingAgent, { readOnly }: RunOptions): string | undefined {
  if (readOnly)
    return 'A run with "readOnly" has no tools of yours, since they could change anything.';
  return agent.supports("mcp") ? undefined : `${agent.adapter.meta.id} takes no MCP server.`;
}

export function toolOffer(
  agent: CodingAgent,
  options: RunOptions,
  { tools: given = [], toolChoice = { type: "auto" } }: LanguageModelV4CallOptions,
  warn: Warn,
): ToolOffer {
  if (given.length === 0 || toolChoice.type === "none") return { tools: [] };
  const why = obstacle(agent, options);
  if (why) {
    warn(unsupportedSetting("tools", why));
    return { tools: [] };
  }
  const tools = given
    .filter(({ name }) => toolChoice.type !== "tool" || name === toolChoice.toolName)
    .flatMap((tool) => {
      if (tool.type === "function") return describe(tool, warn);
      warn(unsupportedSetting(`provider tool ${tool.id}`, "Only its own provider can run it."));
      return [];
    });
  if (toolChoice.type === "auto" || tools.length === 0) return { tools };
  const details = "A coding agent is told to call a tool, but cannot be forced to.";
  warn({ type: "compatibility", feature: "toolChoice", details });
  const names = tools.map(({ name }) => name).join(", ");
  return { tools, demand: `Your next reply must call one of these tools: ${names}.` };
}
