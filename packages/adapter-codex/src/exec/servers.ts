import type { Host, Settings } from "@anyagent/core";
import { mapValues, ownServerDefaults } from "../config.js";

/** `exec` takes servers only on its command line, so their secrets go by environment variable. */
export function execServers({ mcp }: Settings) {
  const env: Record<string, string> = {};
  let headers = 0;
  const variableFor = (value: string) => {
    const name = `ANYAGENT_MCP_SECRET_${headers++}`;
    env[name] = value;
    return name;
  };
  const servers = mapValues(mcp, (server) => {
    if ("url" in server) {
      const env_http_headers = mapValues(server.headers ?? {}, variableFor);
      return { ...ownServerDefaults, url: server.url, env_http_headers };
    }
    Object.assign(env, server.env);
    const env_vars = Object.keys(server.env ?? {});
    return { ...ownServerDefaults, command: server.command, args: server.args, env_vars };
  });
  return { servers, env };
}

export function serverObjection(settings: Settings, host: Host): string | undefined {
  const { env } = execServers(settings);
  for (const [name, server] of Object.entries(settings.mcp)) {
    if ("url" in server) {
      if (!/[?@]/.test(server.url)) continue;
      return `with extraArgs, the URL of the MCP server "${name}" goes on a command line, so it may hold no query or password. Use "headers".`;
    }
    for (const [variable, value] of Object.entries(server.env ?? {})) {
      if (env[variable] === value && (host.env[variable] ?? value) === value) continue;
      return `with extraArgs, Codex and its MCP servers share one environment, and "${name}" needs another value for ${variable}.`;
    }
  }
  return undefined;
}
