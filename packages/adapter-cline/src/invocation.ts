import { type Env, flag, type Host, type Invocation, type Settings } from "@anyagent/core";
import { accountEnv } from "./account.js";
import { fields, readSettings } from "./settings-files.js";
import { readTools, subagentTools, workTools } from "./tools.js";

export const baseEnv: Env = {
  // Otherwise the work is done by a daemon, which outlives the run along with its commands.
  CLINE_SESSION_BACKEND_MODE: "local",
  CLINE_RUN_AS_HUB_DAEMON: undefined,
  // The end of the run would cut an update short.
  CLINE_NO_AUTO_UPDATE: "1",
};

const isSupervised = ({ readOnly, onlyMcpTools, approvals }: Settings) =>
  readOnly || onlyMcpTools || approvals;

/** Cline ignores a session's `mcpServers`, so a file stands in for the user's. */
function mcpFile({ mcp, readOnly, onlyMcpTools }: Settings, host: Host): Env {
  const isConfined = readOnly || onlyMcpTools;
  if (!isConfined && Object.keys(mcp).length === 0) return {};
  const saved = isConfined ? {} : fields(readSettings("CLINE_MCP_SETTINGS_PATH", host).mcpServers);
  const servers = [
    // A token that was renewed in the copy would sign the user out.
    ...Object.entries(saved).filter(([, server]) => !fields(fields(server).oauth).tokens),
    ...Object.entries(mcp).map(([name, server]) => [
      name,
      { transport: { type: "url" in server ? "streamableHttp" : "stdio", ...server } },
    ]),
  ];
  const content = JSON.stringify({ mcpServers: Object.fromEntries(servers) });
  return { CLINE_MCP_SETTINGS_PATH: host.tempFile("mcp.json", content) };
}

/** Keeps from the model the tools that it would be refused. */
function toolsFile(settings: Settings, host: Host): Env {
  if (!isSupervised(settings)) return {};
  const { readOnly, onlyMcpTools } = settings;
  const saved = readSettings("CLINE_GLOBAL_SETTINGS_PATH", host);
  const disabledTools = [
    saved.disabledTools ?? [],
    subagentTools,
    readOnly || onlyMcpTools ? workTools : [],
    onlyMcpTools ? readTools : [],
  ].flat();
  const content = JSON.stringify({ ...saved, disabledTools });
  return { CLINE_GLOBAL_SETTINGS_PATH: host.tempFile("settings.json", content) };
}

export const invocation = (settings: Settings, host: Host): Invocation => ({
  // The model is chosen in the session, because `-m` would be saved as the user's default.
  args: [
    "--acp",
    ...flag("--auto-approve", String(!isSupervised(settings))),
    ...flag("--thinking", settings.effort),
  ],
  env: {
    ...baseEnv,
    ...accountEnv(host),
    ...mcpFile(settings, host),
    ...toolsFile(settings, host),
  },
});
