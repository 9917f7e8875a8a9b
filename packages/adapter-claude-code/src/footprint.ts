import { join } from "node:path";
import {
  type Footprint,
  fieldsOf,
  type Host,
  hookCommands,
  instructionsAbove,
  pathsIn,
  readSettings,
} from "@anyagent/core/adapter";
import { guardEvents } from "./guards.js";
import { provider } from "./provider.js";
import { longestWholeName, projectName, projects } from "./sessions.js";
import { claudeHome } from "./settings.js";

/** The user's state file, without what it knows of other projects. */
function state(host: Host) {
  const path = join(host.env.CLAUDE_CONFIG_DIR ? claudeHome(host) : host.home, ".claude.json");
  const { projects: all, githubRepoPaths: _, ...rest } = readSettings(host, path) ?? {};
  const own = Object.entries(fieldsOf(all)).filter(([folder]) => host.ancestors.includes(folder));
  return { path, value: { ...rest, projects: Object.fromEntries(own) } as Record<string, unknown> };
}

export function footprint(host: Host): Footprint {
  const folder = claudeHome(host);
  const settings = readSettings(host, join(folder, "settings.json")) ?? {};
  const { path, value } = state(host);
  const { variables = [], ...account } = provider(host, settings, value);
  const name = projectName(host);
  const own = join(projects(host), name);
  return {
    ...account,
    variables: [
      "ANTHROPIC_*",
      "CLAUDE_*",
      "DISABLE_*",
      "MAX_*_TOKENS",
      "MCP_*TIMEOUT",
      "BASH_*_MS",
      ...variables,
    ],
    folders: [folder],
    settings: [
      { path, text: JSON.stringify(value) },
      ...pathsIn(
        folder,
        "settings.json remote-settings.json CLAUDE.md rules agents commands skills hooks plugins output-styles",
      ),
      ...(name.length > longestWholeName ? [] : [join(own, "memory")]),
      ...instructionsAbove(host, ["CLAUDE.md", "CLAUDE.local.md"]),
    ],
    guards: hookCommands(settings.hooks, guardEvents.join(" ")),
    ...(name.length > longestWholeName
      ? { sharedHistory: [`${projects(host)}/`] }
      : { transcripts: [own] }),
    unneededHosts: ["datadoghq.com", "sentry.io", "downloads.claude.ai", "mcp-proxy.anthropic.com"],
  };
}
