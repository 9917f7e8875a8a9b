import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { AnyAgentError, ErrorJson } from "./error.js";
import type { AgentEvent, CliMessage, Question, RunResult, ToolCall } from "./events.js";
import type { Budget, JsonSchema } from "./option-values.js";
import type { PlainOptions } from "./plain-options.js";
import type {
  AuthStatus,
  ModelInfo,
  PastTurn,
  Readiness,
  SessionInfo,
  UsageStatus,
} from "./queries.js";

// Every argument and every result below is JSON, or has a `toJSON`. So a channel can stand between a
// client and its service. In one process nothing is serialised.

/** One line of a run's log. The last holds `done` or `error`. */
export interface Entry {
  /** Its place in the log, from 1. Pass it as `after` to go on from there. */
  seq: number;
  /** What happened. */
  event: AgentEvent | { type: "error"; error: ErrorJson };
}

/** Options for `run.entries`. */
export interface ReadOptions {
  /** The `seq` of the last entry that the reader has, from a reading with the same `redact`. */
  after?: number;
  /** Hides secrets, and leaves the command line and stderr out of an error. Default: `false`. */
  redact?: boolean;
}

/** What stays with the client of a run's options, and is reached through its {@link Caller}. */
export type Callback = "onPermission" | "onQuestion" | "onMessage" | "schema";

export interface Request {
  options: PlainOptions;
  callbacks: Callback[];
}

export interface SessionRequest extends Request {
  keepAliveMs?: number;
  budget?: Budget;
}

export interface RunRequest extends Request {
  runId: string;
  prompt: string;
  /** The client has already refused the run. It starts only to be read and traced like any other. */
  refusal?: ErrorJson | AnyAgentError;
}

/** What a service may ask of the client that made a request. */
export interface Caller {
  onPermission(requestId: string, call: ToolCall): unknown;
  onQuestion(requestId: string, question: Question): unknown;
  onRequestClosed(requestId: string): void;
  onMessage(message: CliMessage): unknown;
  /** The Standard Schema as a JSON Schema. */
  describeSchema(): Promise<JsonSchema>;
  validate(value: unknown): Promise<StandardSchemaV1.Result<unknown>>;
}

/** A session's caller also hears its id, before the result of each turn. */
export interface SessionCaller extends Caller {
  onSessionId(id: string | undefined): void;
}

/** Work under way. */
export interface Task<Value> {
  result: Promise<Value>;
  /** `reason` becomes the error's `cause`. A channel need not carry it. */
  abort(reason?: unknown): void;
}

export interface RunTask extends Task<RunResult> {
  /** The entries, as many at a time as there are. A run that keeps no events holds them from this call on. */
  read(from: ReadOptions): AsyncIterator<Entry[]>;
  respond(requestId: string, answer: unknown): Promise<boolean>;
  steer(text: string): Promise<boolean>;
}

/** A turn's request holds only the turn's own options. */
export interface SessionService extends Pick<AgentService, "start"> {
  call(method: "warm" | "compact" | "close"): Task<void>;
}

/** What an agent can be asked outside a run. A date may arrive as a string. */
export interface Calls {
  check: Readiness;
  /** Throws the refusals that need no process. */
  screen: null;
  version: string;
  models: ModelInfo[];
  authStatus: AuthStatus;
  usageStatus: UsageStatus;
  sessions: SessionInfo[];
  history: PastTurn[];
}

export interface CallRequest extends Request {
  /** For `sessions`. */
  limit?: number;
  /** For `history`. */
  sessionId?: string;
}

/** One agent, as its client sees it. The client has merged and checked all options. */
export interface AgentService {
  start(request: RunRequest, caller: Caller): RunTask;
  open(request: SessionRequest, caller: SessionCaller): SessionService;
  call<Method extends keyof Calls>(
    method: Method,
    request: CallRequest,
    caller: Caller,
  ): Task<Calls[Method]>;
}
