import {
  findFlag,
  flag,
  type Host,
  type Invocation,
  type JsonSchema,
  type McpServer,
  mapValues,
  mergeSettings,
  type Settings,
  tempJson,
} from "@anyagent/core/adapter";
import { guardsOnly } from "./guards.js";
import { withoutOwnSandbox } from "./own-sandbox.js";
import { signInEnv, signInSettings } from "./private-sign-in.js";
import { projectInstructions, userInstructions } from "./settings.js";
import { laterTools, questionTool } from "./tools.js";

/** The flags that take free text. */
export const valueFlags = ["--append-system-prompt", "--system-prompt", "--name", "-n"];

export const streamJson =
  "-p --input-format stream-json --output-format stream-json --verbose".split(" ");

const readTools = "Read,Grep,Glob";
const workTools = ["Bash", "Read", "Edit", "Write", "WebFetch", "WebSearch"];
// A plan that the model approves itself changes the mode.
const planTools = ["EnterPlanMode", "ExitPlanMode"];

/** The tools that change nothing, and that even a restricted run may ask for. */
const talkingTools = ({ questions, todos }: Settings) => [
  ...(questions ? [questionTool] : []),
  ...(todos ? ["TodoWrite"] : []),
];

const promptTool = ["--permission-prompt-tool", "stdio"];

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

/** The mode that the caller's own flags choose. */
export const ownMode = (settings: Settings) =>
  findFlag(settings, "--permission-mode", "--dangerously-skip-permissions");

// `acceptEdits` lets through shell commands that it takes for edits, such as `rm` and `touch`.
const askForShell = { permissions: { ask: ["Bash", "PowerShell"] } };

// A default agent may have a mode of its own, and few tools.
const noDefaultAgent = { agent: "" };

// With this on, Claude fills the project with empty files to shield them from a shell, and a
// read-only run has no shell. In a sandbox there is no key to scrub.
export const noScrubbing = { CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: "0" };

const mode = (name: string) => ["--permission-mode", name];

/** The flags of a read-only run, and the instructions that they make Claude leave out. */
function readOnlyRun(run: Settings, host: Host) {
  const { settings, replacesUsers } = guardsOnly(run, host);
  const own = mergeSettings(settings, { ...noDefaultAgent, env: noScrubbing });
  const file = mergeSettings(own, signInSettings(host));
  return {
    args: [
      // A question comes as a request for permission. Core refuses any other.
      ...(run.questions ? [...mode("manual"), ...promptTool] : mode("dontAsk")),
      ...[
        "--tools",
        [readTools, ...talkingTools(run)].join(),
        "--allowedTools",
        readTools,
        "--strict-mcp-config",
      ],
      ...["--setting-sources", replacesUsers ? "" : "user"],
      ...["--settings", tempJson(host, "settings.json", file)],
    ],
    instructions: [
      ...(replacesUsers ? userInstructions(host) : []),
      ...(run.trustProject ? projectInstructions(host) : []),
    ],
  };
}

const inSandbox = (host: Host) =>
  mergeSettings({ ...withoutOwnSandbox, env: noScrubbing }, signInSettings(host));

function permissions(settings: Settings, host: Host): string[] {
  // Only the last of these flags counts.
  const overrides = (own: object) => {
    const all = JSON.stringify(mergeSettings(own, settings.sandboxed ? inSandbox(host) : {}));
    return all === "{}" ? [] : ["--settings", all];
  };
  const args = settings.onlyMcpTools
    ? ["--tools", talkingTools(settings).join(), "--strict-mcp-config"]
    : [];
  const asking = [
    ...overrides(noDefaultAgent),
    ...promptTool,
    ...["--disallowedTools", [...(settings.questions ? [] : [questionTool]), ...planTools].join()],
  ];
  if (settings.approvals) return [...args, ...mode("manual"), ...asking];
  // An allow list would outlive the caller's stricter mode, so it gets none.
  const chosen = ownMode(settings);
  if (chosen?.value === "acceptEdits" && !findFlag(settings, "--allowedTools", "--allowed-tools")) {
    return [...args, ...overrides(askForShell)];
  }
  if (chosen) return [...args, ...overrides({})];
  // Claude refuses its bypass mode to root, so nobody gets it. What this list misses is asked.
  const allowed = [...workTools, ...Object.keys(settings.mcp).map((name) => `mcp__${name}`)];
  return [...args, ...mode("acceptEdits"), "--allowedTools", allowed.join(), ...asking];
}

/** A project's instructions, skills, subagents and servers are loaded only with its settings. */
const sources = ({ trustProject }: Settings) => (trustProject ? [] : ["--setting-sources", "user"]);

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
  const { args, instructions } = settings.readOnly
    ? readOnlyRun(settings, host)
    : { args: [...permissions(settings, host), ...sources(settings)], instructions: [] };
  const systemPrompt = [...instructions, settings.systemPrompt].filter(Boolean).join("\n\n");
  return {
    args: [
      ...streamJson,
      ...args,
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
      ...flag("--include-hook-events", settings.sandboxed || settings.approvals),
      ...flag("--fork-session", settings.forkSession),
      ...flag("--no-session-persistence", settings.ephemeral),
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
      // `TodoWrite` gives the whole list each time, and the tools that replace it give only changes.
      CLAUDE_CODE_ENABLE_TASKS: "0",
      ...(settings.todos && { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" }),
      ...((settings.readOnly || settings.sandboxed) && noScrubbing),
      ...signInEnv(host),
      // On a Mac it does not go by TMPDIR.
      ...(settings.sandboxed &&
        host.platform === "darwin" && { CLAUDE_CODE_TMPDIR: host.asSeen("/tmp") }),
      // The variable beats the flag.
      ...(settings.effort && { CLAUDE_CODE_EFFORT_LEVEL: undefined }),
    },
  };
}
