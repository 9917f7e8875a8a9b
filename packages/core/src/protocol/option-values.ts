import type { StandardSchemaV1 } from "@standard-schema/spec";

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

/** The type of `result.json`: from `S`, or else from the schema that applies by default. */
export type JsonOf<S, Default> = S extends undefined ? Default : SchemaOutput<S>;

/** An MCP server: a program to start, or a streamable HTTP endpoint. */
export type McpServer =
  | { command: string; args?: string[]; env?: Record<string, string> }
  | {
      url: string;
      headers?: Record<string, string>;
      /** Set by `serveTools`, whose server shortens the names that are too long for a model. */
      toolNames?: string[];
    };

/** The answer to a permission question. The model is told the reason for a denial. */
export type PermissionDecision = "allow" | "deny" | { deny: string };

/** A file for the model that is in memory. Its kind is told from its bytes. */
export interface AttachedBytes {
  name: string;
  data: Uint8Array | ArrayBuffer;
}

/** What `onPermission` and `onQuestion` are told of the request that they answer. */
export interface RequestContext {
  /** As in the request's events. */
  requestId: string;
  /** Fires when the request is closed: it has its answer, from anyone, or its turn has ended. */
  signal: AbortSignal;
}

/** A program and its arguments, such as `["npm", "test"]`. No shell is involved. */
export type Command = readonly string[];

/** A check that decides whether a run has succeeded. */
export interface Until {
  /** It runs in `cwd` each time that the agent stops. Exit code 0 passes. */
  check: Command;
  /** How many times the agent may try, the first included. Default: 3. */
  attempts?: number;
  /** Patterns of the files that return to their first state before each check, such as `test/**`. */
  protect?: readonly string[];
}

/** What a model costs, in dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  /** For input that is read from the cache. Default: `input`. */
  cacheRead?: number;
  /** For input that is written to the cache. Default: `input`. */
  cacheWrite?: number;
}

/** The price of each model, by its id. */
export type Prices = Record<string, Price>;

/** The most that all the turns of a session may use together. */
export interface Budget {
  maxCostUsd?: number;
  maxTokens?: number;
}

/** How a sandbox differs from the default. Paths start from `cwd`, or from `~`. */
export interface SandboxRules {
  /** The only places that may be changed. Default: `cwd`. */
  write?: string[];
  /** What may be read, besides the project, the system's folders and the tools on PATH. */
  read?: string[];
  /** The hosts to reach besides the model's: `example.com`, `*.example.com` or `localhost:5432`. */
  network?: string[];
  /** The names of the variables to pass on, from your program or from the CLI's settings. */
  env?: string[];
  /** More hosts of the model's provider, written as in `network`. Their requests get the real key. */
  providers?: string[];
  /** `write` lets the agent commit, in a checkout in which nobody else works. Default: `read`. */
  git?: "read" | "write";
}
