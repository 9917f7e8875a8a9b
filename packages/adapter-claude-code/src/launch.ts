import {
  findFlag,
  flag,
  type Host,
  type Invocation,
  type JsonSchema,
  type McpServer,
  mapValues,
  type Settings,
} from "@anyagent/core/adapter";
import { projectInstructions } from "./settings.js";
import { laterTools } from "./tools.js";

/** The flags that take free text. */
export const valueFlags = ["--append-system-prompt", "--system-prompt", "--name", "-n"];

export const streamJson =
  "-p --input-format stream-json --output-format stream-json --verbose".split(" ");

/** Leaves out the project's settings, hooks and servers, any of which can run a command. */
export const withoutProjectCode = [
  ...["--strict-mcp-config", "--setting-sources", "user"],
  ...["--settings", '{"disableAllHooks":true}'],
];

const readTools = "Read,Grep,Glob";
const workTools = ["Bash", "Read", "Edit", "Write", "WebFetch", "WebSearch"];
// Nobody is there to answer these, and a plan that the model approves itself changes the mode.
const dialogTools = "AskUserQuestion,EnterPlanMode,ExitPlanMode";

// The schema travels as one argument, and Windows allows 32,767 characters for all of them.
const longestSchema = 16_000;
// Claude exits on a keyword that its draft 7 validator does not know.
const draft7Keywords = new Set(
  `type properties required additionalProperties items enum const anyOf oneOf allOf not title
   description default minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength
   maxLength pattern minItems maxItems uniqueItems`.split(/\s+/),
);

function isPlainDraft7(schema: unknown): boolean {
  if (typeof schema !== "object" || schema === null) return true;
  return Object.entries(schema).every(([keyword, value]) => {
    if (keyword === "properties") return Object.values(value).every(isPlainDraft7);
    if (/Of$/.test(keyword)) return [value].flat().every(isPlainDraft7);
    if (["items", "additionalProperties", "not"].includes(keyword)) return isPlainDraft7(value);
    return draft7Keywords.has(keyword);
  });
}

/** The schema becomes a tool's input, which the API wants to be a plain object. */
export function nativeSchema({ $schema: _dialect, ...schema }: JsonSchema): JsonSchema | undefined {
  const isObject = schema.type === "object" && !(schema.anyOf ?? schema.oneOf ?? schema.allOf);
  const fits = JSON.stringify(schema).length <= longestSchema;
  return isObject && fits && isPlainDraft7(schema) ? schema : undefined;
}

// `acceptEdits` lets through shell commands that it takes for edits, such as `rm` and `touch`.
const askForShell = ["--settings", '{"permissions":{"ask":["Bash","PowerShell"]}}'];

function permissions(settings: Settings, host: Host): string[] {
  const { readOnly, onlyMcpTools, approvals, mcp } = settings;
  const mode = (name: string) => ["--permission-mode", name];
  if (readOnly) {
    const tools = ["--tools", readTools, "--allowedTools", readTools];
    return [...mode("dontAsk"), ...tools, ...withoutProjectCode];
  }
  const args = onlyMcpTools ? ["--tools", "", "--strict-mcp-config"] : [];
  const asking = ["--permission-prompt-tool", "stdio", "--disallowedTools", dialogTools];
  if (approvals) return [...args, ...mode("manual"), ...asking];
  // An allow list would outlive the caller's stricter mode, so it gets none.
  const ownMode = findFlag(settings, "--permission-mode");
  if (
    ownMode?.value === "acceptEdits" &&
    !findFlag(settings, "--allowedTools", "--allowed-tools")
  ) {
    return [...args, ...askForShell];
  }
  if (ownMode) return args;
  if (!host.isRoot) return [...args, ...mode("bypassPermissions")];
  // Claude refuses its bypass mode to root. What this list misses is asked, and answered "yes".
  const allowed = [...workTools, ...Object.keys(mcp).map((name) => `mcp__${name}`)];
  return [...args, ...mode("acceptEdits"), "--allowedTools", allowed.join(), ...asking];
}

/** Claude expands variables in its MCP file, so a literal dollar sign is made by expanding one. */
const literal = (json: string) => json.replace(/\$(?=\{)/g, () => `\${ANYAGENT_UNSET:-$}`);

function serverEntry(server: McpServer) {
  if (!("url" in server)) return { type: "stdio", ...server };
  // Headers are expanded a second time.
  const headers: unknown = JSON.parse(literal(JSON.stringify(server.headers ?? {})));
  return { type: "http", url: server.url, headers };
}

function mcpConfig({ mcp }: Settings, host: Host): string | undefined {
  if (Object.keys(mcp).length === 0) return undefined;
  return host.tempFile(
    "mcp.json",
    literal(JSON.stringify({ mcpServers: mapValues(mcp, serverEntry) })),
  );
}

export function invocation(settings: Settings, host: Host): Invocation {
  // Leaving out the project's settings also drops its CLAUDE.md.
  const instructions = settings.readOnly ? projectInstructions(host) : [];
  const systemPrompt = [...instructions, settings.systemPrompt].filter(Boolean).join("\n\n");
  return {
    args: [
      ...streamJson,
      ...permissions(settings, host),
      ...["--disallowedTools", laterTools.join()],
      // On newer models Claude asks for reasoning with no text.
      ...["--thinking-display", "summarized"],
      ...flag("--mcp-config", mcpConfig(settings, host)),
      ...flag("--model", settings.model),
      ...flag("--effort", settings.effort),
      ...(systemPrompt
        ? ["--append-system-prompt-file", host.tempFile("system.md", systemPrompt)]
        : []),
      // Otherwise a resumed session keeps the system prompt that it began with.
      ...["--system-prompt-snapshot", "off"],
      ...flag("--json-schema", settings.schema && JSON.stringify(settings.schema)),
      ...flag("--resume", settings.resume),
      ...flag("--fork-session", settings.forkSession),
      ...flag("--max-turns", settings.maxTurns),
      ...flag("--max-budget-usd", settings.maxCostUsd),
      // Last, because it takes no value and so ends the list of any flag before it.
      "--include-partial-messages",
    ],
    env: {
      // Set when the host itself runs inside Claude Code.
      CLAUDECODE: undefined,
      CLAUDE_CODE_ENTRYPOINT: undefined,
      // A background subagent or shell would give one prompt several results.
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
      // A project can hold schedules, which would start turns of their own.
      CLAUDE_CODE_DISABLE_CRON: "1",
      // The variable beats the flag.
      ...(settings.effort && { CLAUDE_CODE_EFFORT_LEVEL: undefined }),
    },
  };
}
