import { join, sep } from "node:path";
import { type Host, isRecord, parseJson } from "@anyagent/core";

export const copilotHome = (host: Host) => host.env.COPILOT_HOME || join(host.home, ".copilot");

/** A file in Copilot's own folder. It writes comment lines into some. */
function read(name: string, host: Host) {
  const text = host.readText(join(copilotHome(host), name));
  const config = parseJson(text?.replace(/^\s*\/\/.*$/gm, ""));
  return isRecord(config) ? config : {};
}

/** The model that the CLI would use if it were given none. */
export function defaultModel(host: Host): string | undefined {
  const model = host.env.COPILOT_MODEL || read("settings.json", host).model;
  return typeof model === "string" ? model : undefined;
}

/** Whether the user has told Copilot to trust `cwd`, or a folder above it. */
export function isTrusted(host: Host): boolean {
  const inside = (path: string) => join(host.realPath(path) ?? path, sep);
  return [read("config.json", host).trustedFolders]
    .flat()
    .some((folder) => typeof folder === "string" && inside(host.cwd).startsWith(inside(folder)));
}

/** The names of the MCP servers that every session gets, apart from those of plugins. */
export function standingServers(host: Host): string[] {
  const { mcpServers } = read("mcp-config.json", host);
  return ["github-mcp-server", "githubiq", ...Object.keys(isRecord(mcpServers) ? mcpServers : {})];
}
