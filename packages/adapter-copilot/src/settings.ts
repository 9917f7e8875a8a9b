import { join, relative, sep } from "node:path";
import {
  type Env,
  fieldsOf,
  type Host,
  outsideLinkWarnings,
  projectInstructions,
  readSettings,
  type Settings,
  stringOf,
} from "@anyagent/core/adapter";

export const copilotHome = (host: Host) => host.env.COPILOT_HOME || join(host.home, ".copilot");

/** A file in Copilot's own folder. */
const read = (name: string, host: Host) => readSettings(host, join(copilotHome(host), name)) ?? {};

export const savedSettings = (host: Host) => read("settings.json", host);

/** The model that the CLI would use if it were given none. */
export function defaultModel(host: Host): string | undefined {
  return host.env.COPILOT_MODEL || stringOf(savedSettings(host).model);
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
  return ["github-mcp-server", "githubiq", ...Object.keys(fieldsOf(mcpServers))];
}

function parseHeaders(text: string) {
  const pairs = text.split(/\n|\\n/).map((line) => /^([^:]+):(.*)$/s.exec(line));
  return Object.fromEntries(
    pairs.flatMap((pair) => (pair ? [[pair[1]?.trim(), pair[2]?.trim()]] : [])),
  );
}

/** The user's own model provider. The server, unlike the CLI, does not read these variables. */
export function customProvider(env: Readonly<Env>) {
  const get = (name: string) => env[`COPILOT_PROVIDER_${name}`] || undefined;
  if (!get("BASE_URL")) return undefined;
  const apiVersion = get("AZURE_API_VERSION");
  return {
    type: get("TYPE"),
    baseUrl: get("BASE_URL"),
    apiKey: get("API_KEY"),
    apiKeyCommand: get("API_KEY_COMMAND"),
    bearerToken: get("BEARER_TOKEN"),
    wireApi: get("WIRE_API"),
    transport: get("TRANSPORT"),
    azure: apiVersion && { apiVersion },
    headers: parseHeaders(get("HEADERS") ?? ""),
    modelId: get("MODEL_ID"),
    wireModel: get("WIRE_MODEL"),
    maxPromptTokens: Number(get("MAX_PROMPT_TOKENS")) || undefined,
    maxOutputTokens: Number(get("MAX_OUTPUT_TOKENS")) || undefined,
  };
}

// Copilot reads all of these, wherever they link to.
const instructionFiles = [
  ...["AGENTS.md", "CLAUDE.md", "GEMINI.md"],
  ...[".github/copilot-instructions.md", ".claude/CLAUDE.md"],
];
const instructionFolders = [".github/instructions", ".claude/rules"];

/** A path and all that is under it. A link is listed, and not entered. */
function tree(path: string, host: Host): string[] {
  const entries = host.realPath(path) === path ? host.list(path) : [];
  return [path, ...entries.flatMap((name) => tree(join(path, name), host))];
}

function instructionNames(host: Host): string[] {
  const bases = host.ancestors.map((folder) => host.realPath(folder) ?? folder);
  const listed = bases.flatMap((base) =>
    instructionFolders
      .flatMap((folder) => tree(join(base, folder), host))
      .map((path) => relative(base, path)),
  );
  return [...new Set([...instructionFiles, ...listed])];
}

export const linkWarnings = ({ access, trustProject }: Settings, host: Host) =>
  access === "full" || !trustProject ? [] : outsideLinkWarnings(host, instructionNames(host));

/** The user's instructions, then those that are really the project's. */
export const safeInstructions = ({ trustProject }: Settings, host: Host) => [
  host.readText(join(copilotHome(host), "copilot-instructions.md")),
  ...tree(host.realPath(join(copilotHome(host), "instructions")) ?? "", host)
    .filter((path) => path.endsWith(".instructions.md"))
    .map(host.readText),
  ...projectInstructions(
    host,
    trustProject ? instructionNames(host).filter((name) => name.endsWith(".md")) : [],
  ),
];

export const usersSkillDirs = (host: Host) =>
  [copilotHome(host), join(host.home, ".agents")].map((folder) => join(folder, "skills"));
