import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { ToolCall } from "./events.js";

/** Environment variables. `undefined` removes one. */
export type Env = Record<string, string | undefined>;

/** A JSON Schema, draft 7 or 2020-12. */
export type JsonSchema = { readonly [keyword: string]: unknown };

/** A JSON Schema, or a Standard Schema such as Zod's, Valibot's or ArkType's. */
export type Schema = JsonSchema | StandardSchemaV1;

/** The type of a value that passed `S`. */
export type SchemaOutput<S> = S extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<S>
  : unknown;

/** An MCP server: a program to start, or a streamable HTTP endpoint. */
export type McpServer =
  | { command: string; args?: string[]; env?: Record<string, string> }
  | { url: string; headers?: Record<string, string> };

/** The answer to a permission question. The model is told the reason for a denial. */
export type PermissionDecision = "allow" | "deny" | { deny: string };

/** Options for one run. Each is honoured or refused, never dropped. */
export interface RunOptions<S extends Schema | undefined = Schema | undefined> {
  /** For this run only; never saved as the user's default. */
  model?: string;
  /** Reasoning effort, in the CLI's own words. */
  effort?: string;
  /** Added to the CLI's own system prompt. */
  systemPrompt?: string;
  /** Where the work lands. Default: the host's working directory. */
  cwd?: string;
  /** Merged over the host's environment. */
  env?: Env;
  /** `false` starts from an empty environment. */
  inheritEnv?: boolean;
  /** Paths of text files, images or PDFs. Relative ones start from `cwd`. */
  attachments?: string[];
  /** MCP servers for this run only, by name. */
  mcp?: Record<string, McpServer>;
  /** The model gets the tools in `mcp` and no other: no shell, file or web access. */
  onlyMcpTools?: boolean;
  /** Neither the model nor anything in the project changes the machine. */
  readOnly?: boolean;
  /** Validates the answer into `result.json`, asking once more after a miss. */
  schema?: S;
  /** The id of a session to continue. */
  resume?: string;
  /** Branch from `resume` under a new id. */
  forkSession?: boolean;
  /** Let the CLI interpret `/commands` and `@files` in the prompt. */
  slashCommands?: boolean;
  /** Appended to the CLI's arguments, unchecked, so they win. */
  extraArgs?: string[];
  /** Asked before every edit, shell command and MCP call that could change anything. */
  onPermission?: (call: ToolCall) => PermissionDecision | Promise<PermissionDecision>;
  /** The most model replies that the run may take. */
  maxTurns?: number;
  /** The most that the run may cost. */
  maxCostUsd?: number;
  /** Fail with reason `stalled` after this much silence. By default silence only warns. */
  idleTimeoutMs?: number;
  /** How long the CLI may go on retrying a failed model request. Default: 60,000. */
  retryTimeoutMs?: number;
  /** Stops the agent. */
  signal?: AbortSignal;
  /** `false` keeps no history of events, so memory stays flat. */
  keepEvents?: boolean;
}

/** Options for `create`: which executable to run, and defaults for every run. */
export interface AgentOptions extends RunOptions {
  /** A path, or a name to look for on PATH. */
  bin?: string;
}

/** Options for a session: where it starts from, and defaults for every turn. */
export interface SessionOptions extends Omit<RunOptions, "forkSession"> {
  /** Branch from `resume` under a new id. */
  fork?: boolean;
  /** How long an idle CLI stays warm between turns. Default: 300,000. */
  keepAliveMs?: number;
}
