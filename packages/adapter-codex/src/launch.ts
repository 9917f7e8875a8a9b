import { type Host, isRecord, mapValues, type Settings, words } from "@anyagent/core/adapter";
import { projectFolders, projectTrust } from "./settings.js";
import { namespaceOf } from "./tools.js";

/** Keys of Codex's config.toml. */
export type Config = Record<string, unknown>;

function toml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toml).join()}]`;
  if (!isRecord(value)) return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${entries.map(([key, field]) => `${toml(key)}=${toml(field)}`).join()}}`;
}

/** Layers of settings, each over those before it. Tables are merged, and a list replaces another. */
export function overlay(...layers: Config[]): Config {
  const merged = new Map<string, unknown>();
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer))) {
    const under = merged.get(key);
    merged.set(key, isRecord(under) && isRecord(value) ? overlay(under, value) : value);
  }
  return Object.fromEntries(merged);
}

/** Flags that lay `config` over the user's own, for one process. */
export const configArgs = (config: Config) =>
  Object.entries(config).flatMap(([key, value]) =>
    value === undefined ? [] : ["-c", `${key}=${toml(value)}`],
  );

// Each of these can act, or approve a call, where neither the sandbox nor a question reaches.
const unguarded = words(
  "plugins apps skill_mcp_dependency_install browser_use computer_use image_generation",
);

export function featuresOff({ access, onlyMcpTools, approvals, supervised }: Settings): string[] {
  return [
    // A goal starts further turns by itself, after the run has its answer.
    "goals",
    // A snapshot writes the whole environment to a file in Codex's home.
    "shell_snapshot",
    ...(supervised ? unguarded : []),
    ...(access !== "full" ? ["memories"] : []),
    ...(onlyMcpTools ? ["shell_tool", "view_image"] : []),
    // In a terminal, one approved shell could be fed any number of commands.
    ...(approvals ? ["unified_exec_tty"] : []),
  ];
}

const withoutSubagents = { "agents.enabled": false, "features.multi_agent_v2": false };

// Codex would warn that the feature is under development, as though the user had turned it on.
const withQuestions = {
  "features.default_mode_request_user_input": true,
  suppress_unstable_features_warning: true,
};

/** Codex cuts the middle out of a long result, once for the tool and again for a script that calls it. */
function wholeResults(servers: string[]): Config {
  if (servers.length === 0) return {};
  return {
    // It counts four bytes as a token, so this holds 200,000 characters of three bytes each.
    tool_output_token_limit: 160_000,
    "features.code_mode.direct_only_tool_namespaces": servers.map(namespaceOf),
  };
}

/** The run's own settings, for the command line. It holds no secret. */
export function runConfig(settings: Settings, host: Host): Config {
  const trust_level = projectTrust(settings, host);
  return {
    model_reasoning_effort: settings.effort,
    ...Object.fromEntries(featuresOff(settings).map((name) => [`features.${name}`, false])),
    ...(settings.access !== "full" && { ...withoutSubagents, notify: [] }),
    ...(settings.questions && withQuestions),
    ...(settings.todos && { "tools.update_plan.enabled": true }),
    ...wholeResults(Object.keys(settings.mcp)),
    ...(settings.onlyMcpTools && { web_search: "disabled" }),
    ...(trust_level && {
      projects: Object.fromEntries(projectFolders(host).map((folder) => [folder, { trust_level }])),
    }),
  };
}

/** For each server in `mcp`. Codex waits only for one that is `required`. */
export const ownServerDefaults = {
  enabled: true,
  required: true,
  startup_timeout_sec: 60,
  default_tools_approval_mode: "approve",
};

/** Codex has no switch for all MCP servers, so each is turned off by name. */
export const serversOff = (servers: Record<string, unknown>) =>
  mapValues(servers, () => ({ enabled: false }));
