import type { LanguageModelV4 } from "@ai-sdk/provider";
import {
  type Adapter,
  type AgentId,
  type AgentOptions,
  type CodingAgent,
  create,
  type InstalledAgent,
  type OptionName,
} from "@anyagent/core";
import { ephemeralIfAble } from "@anyagent/core/internal";
import { invalid, isRecord, refuseResponder } from "@anyagent/core/protocol";
import { isHeldToTools } from "@anyagent/tools/internal";
import { serverName } from "./model/caller-tools.js";
import { generate } from "./model/generate.js";
import { planStep } from "./model/plan.js";
import { stream } from "./model/stream.js";

const replayed = "each step replays the messages that the AI SDK gives it";

const takenOptions = {
  schema: 'give the AI SDK "output" instead',
  resume: replayed,
  forkSession: replayed,
  keepEvents: "the model reads the events itself",
};

/** Run options for every step, and `bin` for an agent that is not made yet. */
export type AgentModelOptions = Omit<
  AgentOptions,
  keyof typeof takenOptions | OptionName<"responder">
>;

type Source = CodingAgent | InstalledAgent | Adapter | AgentId;

const isAgent = (source: Source): source is CodingAgent => isRecord(source) && "run" in source;

function checkOptions(source: Source, options: AgentOptions): void {
  if (!isRecord(options)) throw invalid("The options of agentModel() must be an object.");
  for (const [name, why] of Object.entries(takenOptions)) {
    if (options[name] !== undefined) throw invalid(`agentModel() takes no "${name}": ${why}.`);
  }
  if (isAgent(source) && options.bin !== undefined) {
    throw invalid('This coding agent is already made, so give "bin" to create().');
  }
  if (isRecord(options.mcp) && serverName in options.mcp) {
    throw invalid(
      `The MCP server "${serverName}" holds the AI SDK's tools. Give yours another name.`,
    );
  }
}

/**
 * A coding agent as a language model of the AI SDK, on the agent's own sign-in. It works in an empty
 * folder with only the caller's tools, unless `cwd`, `readOnly` or `onlyMcpTools: false` allows more.
 */
export function agentModel(source: Source, options: AgentModelOptions = {}): LanguageModelV4 {
  checkOptions(source, options);
  const { bin, ...given } = options;
  const agent = isAgent(source) ? source : create(source, { bin });
  refuseResponder({ ...agent.defaults, ...given }, "agentModel()");
  const onlyMcpTools = isHeldToTools(agent, given, {
    tools: "the caller's tools",
    optOut: "give agentModel() onlyMcpTools: false",
  });
  const ephemeral = ephemeralIfAble(agent, given);
  const defaults = { ...given, onlyMcpTools, ephemeral };
  return {
    specificationVersion: "v4",
    provider: `anyagent.${agent.adapter.meta.id}`,
    modelId: given.model ?? "default",
    // So the AI SDK downloads each file, and the agent needs no web access.
    supportedUrls: {},
    doGenerate: async (call) => generate(planStep(agent, defaults, call)),
    doStream: async (call) => ({ stream: stream(planStep(agent, defaults, call)) }),
  };
}
