import { isRecord } from "../adapter-kit.js";
import type { RunOptions } from "../contract/options.js";
import { AnyAgentError } from "../errors.js";
import { limits, overLimit } from "../limits.js";

type Rule = [expected: string, test: (value: unknown) => boolean];

// The operating system cuts an argument or a variable at a NUL.
const isText = (value: unknown) => typeof value === "string" && !value.includes("\0");
const isTexts = (value: unknown) => Array.isArray(value) && value.every(isText);
const isTextMap = (value: unknown) => isRecord(value) && Object.values(value).every(isText);

const path: Rule = ["a path", (value) => isText(value) && value !== ""];
// These become arguments, where a leading dash would be read as a flag.
const word: Rule = [
  'a name that does not start with "-"',
  (value) => typeof value === "string" && /^[^-\s\0][^\0\n]{0,1000}$/.test(value),
];
const boolean: Rule = ["true or false", (value) => typeof value === "boolean"];
const strings: Rule = ["an array of strings", isTexts];
// setTimeout fires at once when given more than this.
const longestTimerMs = 2 ** 31 - 1;
const milliseconds = (least: number): Rule => [
  `a number of milliseconds from ${least} to ${longestTimerMs}`,
  (value) => typeof value === "number" && value >= least && value <= longestTimerMs,
];

const runRules: Record<keyof RunOptions, Rule> = {
  model: word,
  effort: word,
  systemPrompt: ["a string", (value) => typeof value === "string"],
  cwd: path,
  env: [
    "an object of strings",
    (value) => isRecord(value) && Object.values(value).every((v) => v === undefined || isText(v)),
  ],
  inheritEnv: boolean,
  attachments: strings,
  mcp: ["an object of servers by name", isRecord],
  onlyMcpTools: boolean,
  readOnly: boolean,
  schema: [
    "a JSON Schema or a Standard Schema",
    (value) => isRecord(value) || (typeof value === "function" && "~standard" in value),
  ],
  resume: word,
  forkSession: boolean,
  slashCommands: boolean,
  extraArgs: strings,
  onPermission: ["a function", (value) => typeof value === "function"],
  maxTurns: ["a whole number above 0", (value) => Number.isSafeInteger(value) && Number(value) > 0],
  maxCostUsd: ["a number above 0", (value) => Number.isFinite(value) && Number(value) > 0],
  idleTimeoutMs: milliseconds(1),
  retryTimeoutMs: milliseconds(0),
  signal: ["an AbortSignal", (value) => isRecord(value) && "addEventListener" in value],
  keepEvents: boolean,
};
const { forkSession: _onlyForRuns, ...turnRules } = runRules;

const rulesFor: Record<"run" | "agent" | "session", Record<string, Rule>> = {
  run: runRules,
  agent: { ...runRules, bin: path },
  session: { ...turnRules, fork: boolean, keepAliveMs: milliseconds(0) },
};

export const invalid = (message: string) => new AnyAgentError("InvalidOptions", message);

function isServer(server: unknown): boolean {
  if (!isRecord(server) || "url" in server === "command" in server) return false;
  const { url, headers = {}, command, args = [], env = {} } = server;
  if ("url" in server) return /^https?:\/\/\S+$/.test(String(url)) && isTextMap(headers);
  return isText(command) && command !== "" && isTexts(args) && isTextMap(env);
}

function validateServers(servers: Record<string, unknown>): void {
  for (const [name, server] of Object.entries(servers)) {
    if (!/^[A-Za-z0-9][\w-]*$/.test(name)) {
      throw invalid(`The MCP server name "${name}" may hold only letters, digits, "_" and "-".`);
    }
    if (!isRecord(server) || !isServer(server)) {
      const shapes = "{ command, args?, env? } or { url, headers? }";
      throw invalid(`The MCP server "${name}" must be ${shapes}, with strings as values.`);
    }
    const fields = "url" in server ? ["url", "headers"] : ["command", "args", "env"];
    // Methods are no settings, so that a running server's handle can be passed as it is.
    const stray = Object.keys(server).find(
      (key) => !fields.includes(key) && typeof server[key] !== "function",
    );
    if (stray) throw invalid(`The MCP server "${name}" has an unknown field "${stray}".`);
  }
}

/** Refuses an unknown option, and a value that is wrong on every agent. */
export function validateOptions(options: unknown, kind: keyof typeof rulesFor): void {
  if (!isRecord(options)) throw invalid("Options must be an object.");
  const rules = rulesFor[kind];
  for (const [name, value] of Object.entries(options)) {
    const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
    if (!rule) {
      throw invalid(`Unknown option "${name}". The options are: ${Object.keys(rules).join(", ")}.`);
    }
    if (value !== undefined && !rule[1](value)) throw invalid(`"${name}" must be ${rule[0]}.`);
  }
  if (isRecord(options.mcp)) validateServers(options.mcp);
  if (String(options.systemPrompt).length > limits.promptLength) {
    throw overLimit("The system prompt", limits.promptLength, "characters");
  }
}

export function validatePrompt(prompt: unknown): void {
  if (typeof prompt !== "string") throw invalid("The prompt must be a string.");
  if (prompt.length > limits.promptLength) {
    throw overLimit("The prompt", limits.promptLength, "characters");
  }
  if (prompt.trim() === "") throw invalid("The prompt is empty.");
}
