import type {
  ErrorCode,
  FailureReason,
  JsonSchema,
  OptionName,
  RunOptions,
  Usage,
} from "@anyagent/core";

/** A job's run options. `env`, `mcp` and `extraArgs` can hold secrets, so the worker sets those. */
export interface FleetJobOptions
  extends Pick<RunOptions, Exclude<OptionName<"anywhere">, "schema" | "attachments">> {
  /** Paths in the clone. */
  attachments?: string[];
  /** A JSON Schema for the answer. */
  schema?: JsonSchema;
}

/** One prompt, for one agent, in a fresh clone of one repository. */
export interface FleetJob {
  /** An https, http, ssh, git or file URL, `user@host:path`, or an absolute path on the workers. */
  repo: string;
  /** A branch, tag, commit or full ref name. Default: the default branch. */
  ref?: string;
  /** The task for the agent. */
  prompt: string;
  /** An agent's id. */
  agent: string;
  /** Run options, which override the worker's `defaults` but cannot loosen its guards or limits. */
  options?: FleetJobOptions;
}

/** Why a job failed: the fields of an `AnyAgentError`, with the reasons that a fleet adds. */
export interface FleetJobError {
  code: ErrorCode;
  reason?: FailureReason | "clone" | "timeout" | "no-worker" | "worker-lost" | "secret";
  message: string;
}

/** What a job produced. A failed job has what there was when it failed. */
export interface JobOutput {
  text?: string;
  json?: unknown;
  /** For the last attempt alone. */
  usage?: Usage;
  /** The commit that the job started from. */
  commit?: string;
  /** Every change since `commit`, committed or not, for `git apply`. Empty if there was none. */
  patch?: string;
}

/** How a job ended. */
export type JobEnding = JobOutput &
  (
    | { status: "succeeded"; text: string; commit: string; patch: string; error?: undefined }
    | { status: "failed" | "cancelled"; error: FleetJobError }
  );

/** The one result of a job. It is plain JSON, and `format` tells later releases how to read it. */
export type FleetJobResult = JobEnding & {
  format: 1;
  /** The job's place in the batch. */
  index: number;
  /** Which attempt ended the job, and on which `pid@host`. Absent if no attempt did. */
  attempt?: number;
  worker?: string;
};

/** What a running job's last heartbeat said. It holds none of the agent's text. */
export interface FleetJobProgress {
  index: number;
  agent: string;
  attempt: number;
  worker: string;
  phase: "cloning" | "running" | "checking" | "saving";
  toolCalls: number;
  lastTool?: string;
  usage?: Usage;
}
