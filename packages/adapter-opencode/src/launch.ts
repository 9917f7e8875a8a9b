import {
  fieldsOf,
  fileUrl,
  findFlag,
  type Host,
  type Invocation,
  mapValues,
  type Settings,
  tempJson,
} from "@anyagent/core/adapter";
import plugin from "./in-cli/plugin.js?raw";
import rules from "./in-cli/rules.js?raw";
import wholeOutput from "./in-cli/whole-output.js?raw";
import type { PluginSettings } from "./messages.js";
import { callersConfig, instructionFiles, type OpencodeFork, usersSkills } from "./settings.js";
import { dialogTools, harmlessTools, toolPrefix, withheldMessage } from "./tools.js";

const marker = "ANYAGENT_OPENCODE_PLUGIN";

/** All that a restricted run may use, as the CLI's rules name it. */
function permitted({ access, mcp, questions, todos }: Settings): string[] | undefined {
  if (access === "full") return undefined;
  const talking = [...(questions ? ["question"] : []), ...(todos ? ["todowrite"] : [])];
  if (access === "read-only")
    return ["read", "glob", "grep", "skill", "external_directory", ...talking];
  return [...Object.keys(mcp).map((name) => `${toolPrefix(name)}*`), ...talking];
}

export function invocation(fork: OpencodeFork, settings: Settings, host: Host): Invocation {
  const { readOnly, trustProject, approvals, systemPrompt, mcp } = settings;
  fork.beforeStart?.(host);
  const prefix = fork.envPrefix;
  const id = host.randomId();
  // A project could add its own rules to an agent whose name it knew.
  const agent = `anyagent-${id}`;
  const tools = permitted(settings);
  const privateEnv = {
    [marker]: id,
    // Only its log tells of a plugin that failed as it set itself up.
    ...(settings.sandboxed && { [`${prefix}_PRINT_LOGS`]: "1", [`${prefix}_LOG_LEVEL`]: "ERROR" }),
    // A plugin makes the CLI wait for its own package install, which offline retries for minutes.
    ...(!host.env.npm_config_fetch_retries && { npm_config_fetch_retries: "0" }),
  };
  tempJson(host, "anyagent.json", {
    id,
    marker,
    privateEnv: Object.keys(privateEnv),
    system: [
      ...(readOnly && trustProject ? instructionFiles(host) : []),
      ...(systemPrompt ? [systemPrompt] : []),
    ],
    untrusted: trustProject
      ? undefined
      : {
          usersSkills: usersSkills(fork, host),
          projectServers: fork.unstoppableServers?.(host) ?? [],
        },
    hasEffort: settings.effort !== undefined,
    unaskedTools: approvals ? harmlessTools : undefined,
    restricted: tools && { agent, tools },
    workingAgent: fork.workingAgent ?? "build",
    planningAgents: fork.planningAgents ?? ["plan"],
    withheldTools: [
      ...(settings.questions ? [] : ["question"]),
      ...dialogTools,
      ...(fork.backgroundTools ?? []),
    ],
    withheldMessage,
    servers: mapValues(mcp, (_server, name) => toolPrefix(name)),
    checksPlugins: settings.sandboxed,
    isResumed: settings.resume !== undefined,
  } satisfies PluginSettings);
  host.tempFile("rules.js", rules);
  host.tempFile("whole-output.js", wholeOutput);

  const given = callersConfig(fork, host) ?? {};
  const config = {
    ...given,
    // Last, so that it sees each call as the other plugins have left it.
    plugin: [given.plugin ?? [], fileUrl(host.tempFile("plugin.js", plugin))].flat(),
    // Otherwise a refusal ends the turn, with no answer.
    experimental: { ...fieldsOf(given.experimental), continue_loop_on_deny: true },
    ...(readOnly && { snapshot: false }),
    // Both run programs from the project's node_modules.
    ...((readOnly || !trustProject) && { formatter: false, lsp: false }),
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
      ...(settings.questions && { [`${prefix}_ENABLE_QUESTION_TOOL`]: "1" }),
      // A background subagent would outlive the turn that started it.
      [`${prefix}_EXPERIMENTAL_BACKGROUND_SUBAGENTS`]: "false",
      // In code mode the model reaches MCP tools only from a script, through another tool.
      ...((approvals || Object.keys(mcp).length > 0) && {
        [`${prefix}_EXPERIMENTAL_CODE_MODE`]: "false",
      }),
      ...((readOnly || !trustProject) && { [`${prefix}_DISABLE_PROJECT_CONFIG`]: "1" }),
      ...(!trustProject && { [`${prefix}_DISABLE_EXTERNAL_SKILLS`]: "1" }),
      ...(readOnly && fork.readOnlyEnv),
    },
  };
}
