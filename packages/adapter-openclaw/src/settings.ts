import { delimiter, dirname, join, resolve } from "node:path";
import {
  type Env,
  type Host,
  type McpServer,
  mapValues,
  type Settings,
  tempJson,
  words,
} from "@anyagent/core/adapter";

// Its default of 60 s would cut off a tool that does real work.
const mcpTimeoutMs = 3_600_000;

// Given `process`, a command goes to the background after 10 s, and dies with the run. The others
// wait for a person, or leave work with the user's Gateway.
const toolsForLater = words(
  `process agents_wait ask_user automations conversations_send conversations_turn
  create_goal intent sessions_send sessions_spawn sessions_yield subagents terminal`,
);

/** The config file that OpenClaw would have read, if there is one. */
export function userConfig(host: Host): string | undefined {
  const { OPENCLAW_CONFIG_PATH, OPENCLAW_STATE_DIR, OPENCLAW_HOME } = host.env;
  const expand = (path: string, home: string) => path.replace(/^~(?=$|[\\/])/, () => home);
  const home = expand(OPENCLAW_HOME || host.home, host.home);
  const stateDir = OPENCLAW_STATE_DIR || join(home, ".openclaw");
  const path = expand(OPENCLAW_CONFIG_PATH || join(stateDir, "openclaw.json"), home);
  return host.exists(path) ? resolve(host.cwd, path) : undefined;
}

function serverConfig(server: McpServer): unknown {
  const transport = "url" in server ? "streamable-http" : undefined;
  const config = { ...server, transport, requestTimeoutMs: mcpTimeoutMs };
  // OpenClaw would take `${NAME}` from the environment.
  return JSON.parse(JSON.stringify(config).replace(/\$\{[A-Z_][A-Z\d_]*\}/g, "$$$&"));
}

/** The only tools that the run may have, if it is restricted. */
function allowedTools({ readOnly, onlyMcpTools, mcp }: Settings): string[] | undefined {
  if (readOnly) return ["read", "ls"];
  return onlyMcpTools ? Object.keys(mcp).map((name) => `${name}__*`) : undefined;
}

/** A config for one run, laid over the user's, and the variable that lets it include theirs. */
export function runConfig(settings: Settings, host: Host): { path: string; env: Env } {
  const user = userConfig(host);
  const allow = allowedTools(settings);

  // Lists and objects are merged with the user's, unless a layer between them holds `null`.
  const cleared = {
    tools: allow ? { allow: null, alsoAllow: null } : {},
    mcp: { servers: allow ? null : mapValues(settings.mcp, () => null) },
  };
  const path = tempJson(host, "openclaw.json", {
    $include: [...(user ? [user] : []), tempJson(host, "cleared.json", cleared)],
    mcp: { servers: mapValues(settings.mcp, serverConfig) },
    tools: {
      // An empty allow list would allow everything.
      deny: allow?.length === 0 ? ["*"] : toolsForLater,
      ...(allow && { allow, alsoAllow: [] }),
      // Otherwise the model has to search for them.
      ...((allow || Object.keys(settings.mcp).length > 0) && { toolSearch: false }),
    },
  });
  const folders = [user, user && host.realPath(user)].map((each) => each && dirname(each));
  const roots = [...folders, host.env.OPENCLAW_INCLUDE_ROOTS].filter(Boolean).join(delimiter);
  return { path, env: { OPENCLAW_INCLUDE_ROOTS: roots } };
}
