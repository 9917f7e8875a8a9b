import {
  findFlag,
  flag,
  type Host,
  type Invocation,
  mapValues,
  moduleUrl,
  type Settings,
  tempJson,
} from "@anyagent/core/adapter";
import { denyRules, keepsHooks } from "./guards.js";
import reportFailures from "./in-cli/report-failures.js?raw";
import wholeOutput from "./in-cli/whole-output.js?raw";
import { asSeenBy, settingsEnv, withoutProject } from "./settings.js";
import { excludedTools } from "./tools.js";

export const streamJson = ["--input-format", "stream-json", "--output-format", "stream-json"];

// Not a file, since the CLI's own sandbox would pass the option on without it.
const preload = `--import=${moduleUrl(reportFailures + wholeOutput)}`;

/** Whether the caller's own flags choose the approval mode. */
export const choosesMode = (settings: Settings) =>
  findFlag(settings, "--approval-mode", "--yolo", "-y") !== undefined;

function mcpConfig({ mcp }: Settings, host: Host): string | undefined {
  if (Object.keys(mcp).length === 0) return undefined;
  const mcpServers = mapValues(mcp, (server) => ({
    ...("url" in server ? { httpUrl: server.url, headers: server.headers } : server),
    // Otherwise the model has to search for them.
    alwaysLoadTools: true,
  }));
  return tempJson(host, "mcp.json", { mcpServers });
}

export function invocation(settings: Settings, machine: Host): Invocation {
  const { readOnly, trustProject, access, approvals } = settings;
  const host = asSeenBy(settings, machine);
  const nodeOptions = [host.env.NODE_OPTIONS, preload].filter(Boolean).join(" ");
  const mode = readOnly || approvals ? "default" : "yolo";
  const hasHooks = keepsHooks(settings, host);
  const excluded = [
    ...excludedTools(settings),
    // A skill may bring a hook that answers questions.
    ...(approvals && hasHooks ? ["skill"] : []),
    ...denyRules(settings, host),
  ];
  return {
    args: [
      ...streamJson,
      ...["--exclude-tools", excluded.join()],
      // A flag given twice becomes a list, so ours give way to the caller's.
      ...flag("--approval-mode", !choosesMode(settings) && mode),
      ...flag("--model", !findFlag(settings, "--model", "-m") && settings.model),
      // Leaves out hooks, extensions and every MCP server but ours.
      ...flag("--safe-mode", access !== "full"),
      ...flag("--mcp-config", mcpConfig(settings, host)),
      ...flag("--resume", settings.resume),
      ...flag("--fork-session", settings.forkSession),
      ...flag("--chat-recording=false", settings.ephemeral),
      "--include-partial-messages",
    ],
    env: {
      ...settingsEnv(settings, host, hasHooks),
      NODE_OPTIONS: nodeOptions,
      // A read-only run has safe mode and no trust, which together leave everything out.
      ...(!trustProject && !readOnly && withoutProject(host, nodeOptions)),
      // With it, a 429 is retried for ever and in silence.
      QWEN_CODE_UNATTENDED_RETRY: undefined,
    },
  };
}
