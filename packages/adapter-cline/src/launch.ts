import { dirname } from "node:path";
import {
  AnyAgentError,
  type Env,
  fieldsOf,
  flag,
  type Host,
  type Invocation,
  moduleUrl,
  type Settings,
  tempJson,
} from "@anyagent/core/adapter";
import preload from "./in-cli/preload.js?raw";
import { signIn } from "./manifest.js";
import { account, nonBlank, projectRoots, userSettings } from "./settings.js";
import { readTools, subagentTools, workTools } from "./tools.js";

/** What makes the ACP server use the user's provider. Their settings are never copied or changed. */
function accountEnv(host: Host): Env {
  const { provider, key, isSignedIn, isSignedOut } = account(host);
  if (isSignedOut) {
    const message = `Cline has no credentials for its provider "${provider}". Sign in with: ${signIn}`;
    throw new AnyAgentError("Invocation", message, { reason: "auth" });
  }
  if (nonBlank(host.env.CLINE_API_KEY)) return { CLINE_PROVIDER: provider };
  // A blank key opens a session for a provider that needs none, such as a local one.
  const keyEnv = isSignedIn ? {} : { ANYAGENT_CLINE_KEY: key ?? " " };
  return { CLINE_PROVIDER: provider, CLINE_API_KEY: undefined, ...keyEnv };
}

export const baseEnv = (host: Host): Env => ({
  ...accountEnv(host),
  BUN_OPTIONS: `--preload=${moduleUrl(preload)} ${host.env.BUN_OPTIONS ?? ""}`.trim(),
  // Otherwise the work is done by a daemon, which outlives the run along with its commands.
  CLINE_SESSION_BACKEND_MODE: "local",
  CLINE_RUN_AS_HUB_DAEMON: undefined,
  // The end of the run would cut an update short.
  CLINE_NO_AUTO_UPDATE: "1",
});

/** Cline ignores a session's `mcpServers`, so a file stands in for the user's. */
function mcpFile({ mcp, access }: Settings, host: Host): Env {
  const isRestricted = access !== "full";
  if (!isRestricted && Object.keys(mcp).length === 0) return {};
  const saved = isRestricted
    ? {}
    : fieldsOf(userSettings("CLINE_MCP_SETTINGS_PATH", host).mcpServers);
  const servers = [
    // A token that was renewed in the copy would sign the user out.
    ...Object.entries(saved).filter(([, server]) => !fieldsOf(fieldsOf(server).oauth).tokens),
    ...Object.entries(mcp).map(([name, server]) => [
      name,
      // Its default for a call, in seconds. Left out, a server may get only three to start.
      { transport: { type: "url" in server ? "streamableHttp" : "stdio", ...server }, timeout: 60 },
    ]),
  ];
  return {
    CLINE_MCP_SETTINGS_PATH: tempJson(host, "mcp.json", {
      mcpServers: Object.fromEntries(servers),
    }),
    // Otherwise the model gets only the two ends of a long result, which is counted as JSON.
    CLINE_MESSAGE_BUILDER_MAX_TOOL_RESULT_CHARS: "500000",
  };
}

/** Keeps from the model the tools that it would be refused. */
function toolsFile(settings: Settings, host: Host): Env {
  if (!settings.supervised) return {};
  const { access, onlyMcpTools } = settings;
  const saved = userSettings("CLINE_GLOBAL_SETTINGS_PATH", host);
  const disabledTools = [
    saved.disabledTools ?? [],
    subagentTools,
    access !== "full" ? workTools : [],
    onlyMcpTools ? readTools : [],
  ].flat();
  return {
    CLINE_GLOBAL_SETTINGS_PATH: tempJson(host, "settings.json", { ...saved, disabledTools }),
  };
}

/** Tells the preloaded script which folders Cline may load nothing from. At home, all is the user's. */
function withoutProject({ trustProject }: Settings, host: Host): Env {
  if (trustProject) return {};
  const home = host.realPath(host.home);
  if (host.realPath(host.cwd) === home) return {};
  const roots = [host.cwd, ...projectRoots(host)].filter((root) => root !== home);
  const empty = dirname(host.tempFile("empty/.keep", ""));
  return { ANYAGENT_CLINE_UNTRUSTED: JSON.stringify({ roots, empty }) };
}

/** Its sessions and their index go to a folder that ends with the run. The sign-in is in neither. */
function withoutHistory({ ephemeral }: Settings, host: Host): Env {
  if (!ephemeral) return {};
  const folder = (name: string) => dirname(host.tempFile(`${name}/.keep`, ""));
  return { CLINE_SESSION_DATA_DIR: folder("sessions"), CLINE_DB_DATA_DIR: folder("db") };
}

export const invocation = (settings: Settings, host: Host): Invocation => ({
  // The model is chosen in the session, because `-m` would be saved as the user's default.
  args: [
    "--acp",
    // Its question holds a write back until we have seen the file as it was.
    ...flag("--auto-approve", "false"),
    ...flag("--thinking", settings.effort),
  ],
  env: {
    ...baseEnv(host),
    ...mcpFile(settings, host),
    ...toolsFile(settings, host),
    ...withoutProject(settings, host),
    ...withoutHistory(settings, host),
    ...(settings.sandboxed && { ANYAGENT_CLINE_SANDBOXED: "1" }),
  },
});
