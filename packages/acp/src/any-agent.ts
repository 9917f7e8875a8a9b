import { type Adapter, defineAdapter, type Env, invalid } from "@anyagent/core/adapter";
import { acpModels } from "./probes.js";
import { acpProtocol } from "./protocol.js";

/** How to start an agent that speaks the Agent Client Protocol on stdin and stdout. */
export interface AcpAgent {
  /** The id that results and errors give for this agent. */
  id: string;
  /** For messages. Default: the id. */
  name?: string;
  /** A path, or a name to look for on PATH. No shell is involved. */
  command: string;
  /** The arguments that start it as an ACP server. */
  args?: string[];
  /** Variables to add to its environment. */
  env?: Env;
  /** The id of the sign-in method to use if the agent asks for one. Default: none, as it may open a browser. */
  authMethod?: string;
}

const onlyIfItAsks = "ACP leaves it to the agent which calls it asks about.";

/**
 * An adapter for any ACP agent. An option that the agent's handshake turns out to lack fails
 * with `UnsupportedCapability` before the prompt is sent.
 */
export function acp({ id, name = id, command, args = [], env, authMethod }: AcpAgent): Adapter {
  for (const [field, value] of Object.entries({ id, command })) {
    if (typeof value === "string" && value !== "") continue;
    throw invalid(`acp() needs "${field}", a non-empty string.`);
  }
  if (!Array.isArray(args) || args.some((arg) => typeof arg !== "string")) {
    throw invalid('acp() needs "args" to be an array of strings.');
  }
  const dialect = { authenticate: authMethod ?? true };
  return defineAdapter({
    meta: { id, name, bin: [command] },
    capabilities: {
      sandbox: "emulated",
      model: "native",
      effort: "native",
      attachments: "native",
      slashCommands: "native",
      mcp: "native",
      resume: "native",
      forkSession: "native",
      models: "native",
      streaming: "native",
      liveSession: "native",
      maxTurns: "emulated",
    },
    hidesMcpFailures: true,
    caveats: {
      readOnly: onlyIfItAsks,
      approvals: onlyIfItAsks,
      onlyMcpTools: "ACP has no way to take an agent's own tools away.",
      maxTokens: "ACP gives tokens only at the end of a turn.",
      maxCostUsd: "ACP does not say when an agent reports its cost.",
      usage: "Agents disagree on what their token counts cover, so only the cost is reported.",
    },
    invocation: () => ({ args, env }),
    protocol: (channel, settings, host) => acpProtocol(channel, settings, host, dialect),
    models: (host) => acpModels(host, { args, env }, dialect),
  });
}
