import { pathToFileURL } from "node:url";
import {
  findFlag,
  type Host,
  type Invocation,
  isRecord,
  parseJson,
  type Settings,
} from "@anyagent/core";
import { pluginMarker, pluginSource } from "./plugin.js";
import { disguisedTool, instructionFiles } from "./project.js";
import { dialogTools, harmlessTools, toolPrefix } from "./tools.js";
import type { OpencodeFork } from "./traits.js";

// The last rule that matches decides, and an agent's own rules come after all others.
const readOnlyRules = {
  "*": "deny",
  read: { "*": "allow", "*.env": "deny", "*.env.*": "deny", "*.env.example": "allow" },
  glob: "allow",
  grep: "allow",
  skill: "allow",
  external_directory: "allow",
};

function restriction({ readOnly, onlyMcpTools, mcp }: Settings) {
  if (readOnly) return readOnlyRules;
  if (!onlyMcpTools) return undefined;
  const tools = Object.keys(mcp).map((name) => [`${toolPrefix(name)}*`, "allow"]);
  return { "*": "deny", ...Object.fromEntries(tools) };
}

/** The configuration that the caller has already put in the variable that we need too. */
function callersConfig({ envPrefix }: OpencodeFork, host: Host) {
  const config = parseJson(host.env[`${envPrefix}_CONFIG_CONTENT`] || "{}");
  return isRecord(config) ? config : undefined;
}

export function refuse(fork: OpencodeFork, settings: Settings, host: Host): string | undefined {
  if (!callersConfig(fork, host)) {
    return `${fork.envPrefix}_CONFIG_CONTENT must be a JSON object with no comments, so that this run's settings can be added to it.`;
  }
  const code = settings.readOnly && fork.unstoppableCode?.(host);
  if (code)
    return `it would run the plugin code of ${code}, and no switch stops that under readOnly.`;
  const tool = settings.approvals && disguisedTool(host, fork.configDirs);
  if (tool) return `${tool} replaces a built-in tool, and would run without a question.`;
  return undefined;
}

const fields = (value: unknown) => (isRecord(value) ? value : {});

export function invocation(fork: OpencodeFork, settings: Settings, host: Host): Invocation {
  const { readOnly, approvals, systemPrompt, mcp } = settings;
  fork.beforeStart?.(host);
  const prefix = fork.envPrefix;
  const id = host.randomId();
  // A project could add its own rules to an agent whose name it knew.
  const agent = `anyagent-${id}`;
  const permission = restriction(settings);
  const privateEnv = {
    [pluginMarker]: id,
    // A plugin makes the CLI wait for its own package install, which offline retries for minutes.
    ...(!host.env.npm_config_fetch_retries && { npm_config_fetch_retries: "0" }),
  };
  const plugin = pluginSource({
    id,
    privateEnv: Object.keys(privateEnv),
    system: [...(readOnly ? instructionFiles(host) : []), ...(systemPrompt ? [systemPrompt] : [])],
    hasEffort: settings.effort !== undefined,
    unaskedTools: approvals ? harmlessTools : undefined,
    restrictedAgent: permission && agent,
    withheldTools: [...dialogTools, ...(fork.backgroundTools ?? [])],
    servers: Object.fromEntries(Object.keys(mcp).map((name) => [name, toolPrefix(name)])),
    isResumed: settings.resume !== undefined,
  });

  const given = callersConfig(fork, host) ?? {};
  const config = {
    ...given,
    // Last, so that it sees each call as the other plugins have left it.
    plugin: [given.plugin ?? [], pathToFileURL(host.tempFile("plugin.js", plugin)).href].flat(),
    // Otherwise a refusal ends the turn, with no answer.
    experimental: { ...fields(given.experimental), continue_loop_on_deny: true },
    ...(permission && {
      agent: { ...fields(given.agent), [agent]: { mode: "primary", permission } },
    }),
    ...(readOnly && { snapshot: false, formatter: false, lsp: false }),
  };
  // The CLI also serves its whole API over HTTP, by default to any user of the machine.
  const server = Object.entries({ "--hostname": "127.0.0.1", "--port": "0" }).filter(
    ([name]) => !findFlag(settings, name),
  );
  return {
    args: ["acp", ...server.flat()],
    env: {
      ...privateEnv,
      // The CLI believes this over its real working directory.
      PWD: settings.cwd,
      [`${prefix}_CONFIG_CONTENT`]: JSON.stringify(config),
      [`${prefix}_SERVER_PASSWORD`]: host.env[`${prefix}_SERVER_PASSWORD`] || host.randomId(),
      // A background subagent would outlive the turn that started it.
      [`${prefix}_EXPERIMENTAL_BACKGROUND_SUBAGENTS`]: "false",
      ...(readOnly && { [`${prefix}_DISABLE_PROJECT_CONFIG`]: "1", ...fork.readOnlyEnv }),
    },
  };
}
