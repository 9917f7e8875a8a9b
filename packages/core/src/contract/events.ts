import type { FailureReason } from "../errors.js";

/** Figures for one run. One that the CLI cannot give truly is absent. */
export interface Usage {
  /** Includes the cache tokens. */
  inputTokens?: number;
  /** Includes the reasoning tokens. */
  outputTokens?: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  reasoningTokens?: number;
  costUsd?: number;
}

/** A tool's name on every agent; any other tool keeps its native name. */
export type ToolName =
  "read" | "write" | "edit" | "bash" | "grep" | "glob" | "webSearch" | "webFetch" | (string & {});

/** One use of a tool by the model. */
export interface ToolCall {
  callId: string;
  name: ToolName;
  nativeName: string;
  /** The native input, plus `command` for `bash` and `path` for a file tool. */
  input: { command?: string; path?: string; [key: string]: unknown };
}

/** A file that a write or edit call changed. Callers always get an absolute `path`. */
export interface FileChange {
  path: string;
  kind: "added" | "modified" | "deleted";
}

/** The outcome of a run. Having one means success. */
export interface RunResult<Json = unknown> {
  /** The final answer, without the narration before tool calls. */
  text: string;
  /** The answer, validated against `schema`; `undefined` without one. */
  json: Json;
  usage?: Usage;
  sessionId?: string;
  model?: string;
  /** The id of the agent that answered. */
  agent: string;
  durationMs: number;
  /** Tool calls that were refused. */
  denied: ToolCall[];
  /** Empty with `keepEvents: false`. */
  events: AgentEvent[];
  /** The CLI's closing payload. */
  raw: unknown;
}

/** Events that reach the caller as the adapter gave them. */
type SharedEvent =
  | { type: "session"; sessionId: string; model?: string }
  | { type: "text-delta"; text: string }
  | { type: "reasoning-delta"; text: string }
  | ({ type: "tool-call" } & ToolCall)
  /** The run's totals so far, not an increment. */
  | { type: "usage"; usage: Usage }
  | { type: "warning"; message: string };

type ToolResultEvent = {
  type: "tool-result";
  callId: string;
  output: string;
  isError: boolean;
};

/** What a run reports while it works. A successful run's last event is `done`. */
export type AgentEvent =
  | SharedEvent
  | ToolResultEvent
  | ({ type: "file-change" } & FileChange)
  | { type: "schema-retry"; errors: string[] }
  | { type: "done"; result: Omit<RunResult, "events" | "raw"> };

/** A failure, in the CLI's own words. */
export interface Failure {
  message: string;
  reason?: FailureReason;
  retryAt?: Date;
  raw?: unknown;
}

/** What an adapter reports to core. Each turn ends with one `done` or `failed`. */
export type AdapterEvent =
  | SharedEvent
  | (ToolResultEvent & {
      /** The files changed. If absent, core derives one from a successful `write` or `edit`. */
      changes?: FileChange[];
      /** The call was refused, so it belongs in `result.denied`. */
      denied?: boolean;
    })
  /** A refusal that the CLI reports apart from the call's result. */
  | ({ type: "denied" } & ToolCall)
  /** The CLI is retrying a model request. Core warns, and gives up after `retryTimeoutMs`. */
  | ({ type: "retry" } & Failure)
  | (Failure & {
      type: "failed";
      /** `Parse` is for a CLI that gave up on the schema. */
      code?: "Invocation" | "Parse";
      /** The CLI would carry on, so it is stopped as for an abort, with no time to exit by itself. */
      stillRunning?: boolean;
    })
  | {
      type: "done";
      /** The answer. Defaults to the text since the last tool call; streamed if none was. */
      text?: string;
      /** The value from the CLI's own schema mechanism. */
      json?: unknown;
      raw?: unknown;
    };
