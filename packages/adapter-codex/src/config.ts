import { type Host, isRecord, type Settings } from "@anyagent/core";
import { distrustsProject, projectFolders } from "./project.js";

/** Keys of Codex's config.toml. */
export type Config = Record<string, unknown>;

export const mapValues = <From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
) => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

function toml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toml).join()}]`;
  if (!isRecord(value)) return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${entries.map(([key, field]) => `${toml(key)}=${toml(field)}`).join()}}`;
}

/** Flags that lay `config` over the user's own, for one process. */
export const configArgs = (config: Config) =>
  Object.entries(config).flatMap(([key, value]) =>
    value === undefined ? [] : ["-c", `${key}=${toml(value)}`],
  );

// Each of these can act, or approve a call, where neither the sandbox nor a question reaches.
const unguarded = [
  ...["hooks", "plugins", "apps", "skill_mcp_dependency_install"],
  ...["browser_use", "computer_use", "image_generation"],
];

function featuresOff({ readOnly, onlyMcpTools, approvals, mcp }: Settings, host: Host): string[] {
  const hasSecrets = host.env.CODEX_API_KEY || Object.keys(mcp).length > 0;
  return [
    // A goal starts further turns by itself, after the run has its answer.
    "goals",
    // A snapshot writes the whole environment to a file in Codex's home.
    ...(hasSecrets ? ["shell_snapshot"] : []),
    ...(readOnly || onlyMcpTools || approvals ? unguarded : []),
    ...(readOnly || onlyMcpTools ? ["multi_agent_v2", "memories"] : []),
    ...(onlyMcpTools ? ["shell_tool", "view_image"] : []),
    // In a terminal, one approved shell could be fed any number of commands.
    ...(approvals ? ["unified_exec_tty"] : []),
  ];
}

/** What both transports put on the command line. It holds no secret. */
export function runConfig(settings: Settings, host: Host): Config {
  const untrusted = (folder: string) => [folder, { trust_level: "untrusted" }];
  return {
    model_reasoning_effort: settings.effort,
    ...Object.fromEntries(featuresOff(settings, host).map((name) => [`features.${name}`, false])),
    ...((settings.readOnly || settings.onlyMcpTools) && { "agents.enabled": false, notify: [] }),
    ...(settings.onlyMcpTools && { web_search: "disabled" }),
    ...(distrustsProject(settings, host) && {
      projects: Object.fromEntries(projectFolders(host).map(untrusted)),
    }),
  };
}

/** Codex has no switch for all MCP servers, so each is turned off by name. */
export const serversOff = (servers: Record<string, unknown>) =>
  mapValues(servers, () => ({ enabled: false }));
