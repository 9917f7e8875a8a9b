import { join } from "node:path";
import type { Host, Invocation, McpServer, Settings } from "@anyagent/core";
import { needsHooks } from "./hooks.js";
import { linkWarnings, safeInstructions } from "./instructions.js";
import { customProvider } from "./provider.js";
import { readTools } from "./tools.js";
import { defaultModel, isTrusted, standingServers } from "./user-config.js";

/** A variable whose value is a dollar sign. */
const dollar = "ANYAGENT_DOLLAR";

export const invocation = ({ model }: Settings, host: Host): Invocation => ({
  // The server that Copilot's own SDK starts.
  args: ["--headless", "--stdio"],
  env: {
    [dollar]: "$",
    // It would approve every call, and trust the project.
    COPILOT_ALLOW_ALL: undefined,
    // With a custom provider, the server does not start without it.
    COPILOT_MODEL: model ?? defaultModel(host),
  },
});

export const valueFlags = ["--log-dir", "--log-level", "--plugin-dir"];

/** The server takes the CLI's other flags too, `--deny-tool` among them, and ignores them. */
const serverFlags = ["--no-auto-update", ...valueFlags];

export function refuse({ flags }: Settings): string | undefined {
  const ignored = flags.find(({ name }) => !serverFlags.includes(name))?.name;
  return ignored && `its server ignores ${ignored} (extraArgs accepts: ${serverFlags.join(", ")})`;
}

export const skillDirs = [".github/skills", ".agents/skills", ".claude/skills"];

function availableTools({ readOnly, onlyMcpTools }: Settings): string[] | undefined {
  if (readOnly) return readTools.map((name) => `builtin:${name}`);
  return onlyMcpTools ? ["mcp:*"] : undefined;
}

/** Copilot expands `$NAME` in a server's settings, once, and has no escape for it. */
const literal = (text: string) => text.replaceAll("$", () => `\${${dollar}}`);

const literals = (record: Record<string, string> = {}) =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, literal(value)]));

function mcpServer(server: McpServer) {
  const tools = ["*"];
  if ("url" in server) {
    return { type: "http", tools, url: literal(server.url), headers: literals(server.headers) };
  }
  const { command, args = [], env } = server;
  return {
    type: "stdio",
    tools,
    command: literal(command),
    args: args.map(literal),
    env: literals(env),
  };
}

/** The parameters of `session.create` and `session.resume`. */
export function sessionParams(settings: Settings, host: Host) {
  const { cwd, model, effort, systemPrompt, mcp, readOnly, onlyMcpTools } = settings;
  const isConfined = readOnly || onlyMcpTools;
  const hasOutsideLink = linkWarnings(settings, host).length > 0;
  const instructions = [...(hasOutsideLink ? safeInstructions(host) : []), systemPrompt];
  return {
    workingDirectory: cwd,
    model: model ?? defaultModel(host),
    provider: customProvider(host.env),
    reasoningEffort: effort,
    systemMessage: { mode: "append", content: instructions.filter(Boolean).join("\n\n") },
    skipCustomInstructions: hasOutsideLink,
    mcpServers: Object.fromEntries(
      Object.entries(mcp).map(([name, server]) => [name, mcpServer(server)]),
    ),
    // Otherwise a server's variables are read as the names of others.
    envValueMode: "direct",
    availableTools: availableTools(settings),
    disabledMcpServers: isConfined ? standingServers(host).filter((name) => !(name in mcp)) : [],
    // Discovery starts the project's MCP servers. It also finds the skills.
    enableConfigDiscovery: !isConfined,
    skillDirectories: readOnly ? skillDirs.map((dir) => join(cwd, dir)) : undefined,
    // The server, unlike the CLI, would run the hooks of a project that nobody has trusted.
    enableFileHooks: !isConfined && isTrusted(host),
    hooks: needsHooks(settings),
    requestPermission: true,
    streaming: true,
    includeSubAgentStreamingEvents: false,
  };
}
