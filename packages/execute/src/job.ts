import type { CheckOutcome, OptionName, RunOptions } from "@anyagent/core";

/** How a job runs. A built-in adapter fails the job on a name that it does not know. */
export interface AdapterConfig extends Pick<RunOptions, OptionName<"anywhere" | "machine">> {
  /** Without it, nothing that needs approval is approved. */
  skipPermissions?: boolean;
  /** The job is stopped after this long. Default, or 0: no limit. */
  timeoutSec?: number;
  /** The executable. `process` needs one. */
  command?: string;
  /** The arguments for `process`. */
  args?: string[];
  /** For a custom adapter. */
  [name: string]: unknown;
}

/** What a job reports while it runs. The last event is `result` or `error`. */
export type StreamEvent =
  | { type: "system"; sessionId: string; model: string | null }
  | { type: "assistant"; text: string }
  | { type: "tool_call"; name: string; input: Record<string, unknown> }
  | { type: "tool_result"; output: string }
  /** The check of `until` has ended. */
  | ({ type: "check"; attempt: number } & CheckOutcome)
  /** Files that match `until.protect` were put back. */
  | { type: "files_restored"; paths: string[]; keptAt?: string }
  | { type: "result"; text: string }
  | { type: "error"; message: string };

/** Maps a session's plain JSON to what the caller stores, and back. */
export interface SessionCodec<Stored = unknown> {
  serialize(params: Record<string, unknown>): Stored;
  /** `null` starts a new session. */
  deserialize(stored: Stored): Record<string, unknown> | null;
}

/** One job. */
export interface ExecutionContext<Stored = Record<string, unknown>> {
  /** The caller's name for the job. The agent sees it as `ANYAGENT_JOB_ID`. */
  runId?: string;
  /** The task for the agent. */
  prompt: string;
  /** Default: the resumed session's, else the host's. */
  cwd?: string;
  /** How the job runs. An unknown name in it fails the job. */
  config?: AdapterConfig;
  /** Awaited, so events stay in order. If it throws, the job stops and fails. */
  onEvent?(event: StreamEvent): unknown;
  /** Stops the job. */
  signal?: AbortSignal;
  /** From an earlier result, to continue that conversation. */
  sessionParams?: Stored | null;
  /** Converts `sessionParams` to and from the form in which you store them. */
  sessionCodec?: SessionCodec<Stored>;
}

/** The record of a job, whether it succeeded or not. */
export interface ExecutionResult<Stored = Record<string, unknown>> {
  /** 0 only for success. */
  exitCode: number;
  /** The final answer. With a `schema`, it is the JSON that passed. */
  summary: string | null;
  /** The CLI's estimate of the cost, or `null` if it gave none. */
  costUsd: number | null;
  /** The model that answered, or `null` if that is not known. */
  model: string | null;
  /** What went wrong, or `null` on success. */
  errorMessage: string | null;
  /** How long the job took. */
  durationMs: number;
  /** Store it, and pass it back to resume. A failed job has it too, if its session lives on. */
  sessionParams: Stored | null;
  /** The session that was passed in is lost, so forget it. */
  clearSession: boolean;
}

/** A custom way to run jobs. Fields that it leaves out get their defaults, and it may throw. */
export interface AdapterModule {
  type: string;
  execute(context: ExecutionContext): Partial<ExecutionResult> | Promise<Partial<ExecutionResult>>;
}

/** What `getAdapter` gives. */
export interface JobAdapter {
  type: string;
  /** Always resolves: a failure, a time-out and an abort are in the result. */
  execute<Stored = Record<string, unknown>>(
    context: ExecutionContext<Stored>,
  ): Promise<ExecutionResult<Stored>>;
}
