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

/** What a turn has used of one model. */
export interface ModelUsage extends Usage {
  /** Default: the model of the `session` event. */
  model?: string;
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
  /** On a write or edit call: what it does to each file. */
  changes?: FileDiff[];
  /** On a subagent's call: the call that started that subagent. */
  parentCallId?: string;
}

/** A file that a write or edit call changed. Callers always get an absolute `path`. */
export interface FileChange {
  path: string;
  kind: "added" | "modified" | "deleted";
  /**
   * The side of the change that could not be known. With `before`, a `modified` file may also be new.
   * A `diff` then holds only what the call asked for, and cannot be applied.
   */
  unknown?: "before" | "after";
}

/** A change to one file, with a unified diff of it. */
export interface FileDiff extends FileChange {
  diff: string;
}

/** One piece of text in place of another. An empty `from` fills an empty file, or as a hunk adds to the end. */
export interface Replacement {
  from: string;
  to: string;
  all?: boolean;
  /** For a hunk of a patch: it is whole lines, after the hunk before it and after this text. */
  below?: string;
}

/** What a call does to one file, in whichever terms the CLI has. Core makes a diff of it. */
export type FileEdit = {
  path: string;
  /** The file's text beforehand, or `null` if there was no file. Default: core reads it. */
  before?: string | null;
  /**
   * The text that the CLI makes of this one, or `undefined` if that cannot be foreseen. It is for a
   * CLI that has its own rules, as for line ends. Default: exactly what the other fields say.
   */
  apply?(before: string | null): string | undefined;
} & (
  | {
      /** The whole text afterwards, or `null` if the file is deleted. */
      after: string | null;
    }
  | { replacements: Replacement[]; movedTo?: string }
  /** The hunks of a unified diff, from the first `@@` on. */
  | { hunks: string; movedTo?: string }
);

/** A call as an adapter gives it, in an event or to have it decided. */
export interface PermissionRequest extends Omit<ToolCall, "changes"> {
  /** Every path that it would change, if there may be several. The caller is asked about each. */
  paths?: string[];
  edits?: FileEdit[];
  /**
   * The rule or hook of the user's that wants a person to approve it, such as `the ask rule Bash(rm *)`.
   * If nobody can be asked, core refuses the call and names this in a warning.
   */
  guard?: string;
}

/** What the agent wants to know from its user. */
export interface Question {
  question: string;
  /** The answers on offer, which may be none. Any other text is an answer too. */
  options: string[];
  /** What each option means, if the agent says. */
  descriptions?: string[];
  /** Several options may be chosen. */
  multiple: boolean;
}

/** One line of the agent's todo list. */
export interface PlanItem {
  text: string;
  status: "pending" | "in_progress" | "completed";
}

/** The outcome of a run. Having one means success. */
export interface RunResult<Json = unknown> {
  /** The whole final answer, without narration before tool calls, summaries or abandoned tries. */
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

/** How a check, or a `setup` command, ended. */
export interface CheckOutcome {
  /** Whether it exited with code 0. */
  passed: boolean;
  /** Absent if it could not start, or was stopped for taking too long. */
  exitCode?: number;
  /** The end of all that it printed, with secrets hidden. */
  output: string;
}

/** One message between AnyAgent and a CLI, in the CLI's own format, with secrets hidden. */
export interface CliMessage {
  /** `sent` to the CLI, or `received` from it. */
  direction: "sent" | "received";
  /** Parsed JSON, or a string where the CLI takes or gives plain text. */
  message: unknown;
}

/** Events that reach the caller as the adapter gave them. */
type SharedEvent =
  | { type: "text-delta"; text: string }
  | { type: "reasoning-delta"; text: string }
  | { type: "warning"; message: string }
  /** A message from `run.steer` has joined the turn. */
  | { type: "steer"; text: string }
  /** The whole todo list. */
  | { type: "plan"; items: PlanItem[] }
  /** How full the model's context window is. */
  | { type: "context"; usedTokens: number; maxTokens: number }
  /** The history was replaced by a summary. */
  | { type: "compaction" };

type SessionEvent = { type: "session"; sessionId: string; model?: string };

type ToolOutputEvent = { type: "tool-output"; callId: string; text: string };

type ToolResultEvent = {
  type: "tool-result";
  callId: string;
  output: string;
  isError: boolean;
};

/** What a run reports while it works. A successful run's last event is `done`. */
export type AgentEvent =
  | SharedEvent
  | SessionEvent
  /** The run's totals so far, not an increment. */
  | { type: "usage"; usage: Usage }
  /** Withdraws `text`, which is the end of what was streamed. */
  | { type: "text-discard"; text: string }
  | ({ type: "tool-call" } & ToolCall)
  | (ToolOutputEvent & Pick<ToolCall, "parentCallId">)
  | (ToolResultEvent & Pick<ToolCall, "parentCallId">)
  /** The answer to a `schema` so far, which is not validated. */
  | { type: "json-partial"; value: unknown }
  | ({ type: "file-change" } & FileChange)
  | { type: "schema-retry"; errors: string[] }
  /** The agent has stopped, and the check of `until` begins. The first attempt is 1. */
  | { type: "check-start"; attempt: number; command: string[] }
  | ({ type: "check"; attempt: number } & CheckOutcome)
  /** Files that match `until.protect` were put back. Their paths start from `cwd`. */
  | { type: "files-restored"; paths: string[]; keptAt?: string }
  /** The run waits for a decision on this call, from `onPermission` or `run.respond`. */
  | { type: "approval-request"; requestId: string; call: ToolCall }
  /** The run waits for an answer, from `onQuestion` or `run.respond`. */
  | ({ type: "question"; requestId: string } & Question)
  /** The request takes no more answers: it has one, or its turn has ended. */
  | { type: "request-closed"; requestId: string }
  | { type: "done"; result: Omit<RunResult, "events" | "raw"> };

/** Why an `Invocation` failed, when the CLI's own error fields tell. */
export type FailureReason =
  | "not-installed"
  | "outdated"
  | "auth"
  | "rate-limit"
  | "session-not-found"
  | "model-not-found"
  | "limit"
  | "stalled"
  | "blocked"
  | "billing"
  | "unavailable"
  | "context-full"
  | "no-answer"
  | "check-failed"
  | "conflict";

/** A failure, in the CLI's own words. */
export interface Failure {
  /** Keep the provider's words in it: core knows the ones that mean `billing` and the like. */
  message: string;
  reason?: FailureReason;
  /** `reason` is from a code of the vendor's that means nothing else, so no words can change it. */
  isExact?: boolean;
  /** What a person can do, where the reason's usual advice would not work. */
  advice?: string;
  /** The HTTP status of the model request, from which core takes a reason if there is no other. */
  status?: number;
  retryAt?: Date;
  /** The run option that led to it, such as `maxTurns`. */
  option?: string;
  raw?: unknown;
}

/** How one of the model's messages ended. */
export interface MessageEnd {
  /**
   * Why the model stopped, in its API's own word, such as `end_turn`, `length` or `content_filter`.
   * `incomplete` is for any other message that the next one continues. An unknown word is a failure.
   */
  stopReason?: string;
  /** `commentary` is not part of the answer. `partial` is, even if a tool call follows it. */
  phase?: "commentary" | "partial";
}

/** What an adapter reports to core. Each turn ends with one `done` or `failed`. */
export type AdapterEvent =
  | SharedEvent
  | (SessionEvent & {
      /** `false` while the CLI could not resume it. Report the session again once it could. */
      saved?: boolean;
    })
  /** The turn's totals so far. `byModel` splits all of them, for a CLI that may ask several models. */
  | { type: "usage"; usage: Usage; byModel?: ModelUsage[] }
  /** The text since the last message or tool call was one message. */
  | ({ type: "message-end" } & MessageEnd)
  /**
   * The message under way is not the answer: an abandoned try, a summary or a notice. With `all`,
   * neither is any before it, as when they turn out to belong to a turn that the CLI began itself.
   */
  | { type: "message-discard"; all?: boolean }
  /**
   * The CLI asks the model for its next reply. Give it for every request of a turn, or for none:
   * emulated `maxTurns` then counts a reply each time that all open calls have been answered.
   */
  | { type: "model-request" }
  | (PermissionRequest & {
      type: "tool-call";
      /** A subagent's call does not turn the main agent's text into narration. `parentCallId` implies it. */
      bySubagent?: boolean;
    })
  | (ToolOutputEvent & {
      /** `text` is all the output so far, or `outputGap` and the end of that. Core passes on what is new. */
      soFar?: boolean;
    })
  /** More of the answer to a native `schema`, if that does not come as text. */
  | { type: "json-delta"; text: string }
  | (ToolResultEvent & {
      /**
       * The files changed, with `added` only if the CLI found no file there. What core saw on the disk
       * outranks it. If absent, core derives them from a successful `write` or `edit`.
       */
      changes?: FileChange[];
      /** In place of the call's `edits`, from a CLI that says more about them afterwards. */
      edits?: FileEdit[];
      /** The call was refused, so it belongs in `result.denied`. */
      denied?: boolean;
    })
  /** A refusal that the CLI reports apart from the call's result. */
  | ({ type: "denied" } & ToolCall)
  /** The CLI itself refused a call because `guard` wants a person to approve it. Core words the warning. */
  | { type: "approval-missing"; guard: string; nativeName?: string }
  /** An MCP server did not start. That fails the run if it is one of `mcp`, and else only warns. */
  | { type: "mcp-failed"; server: string; message?: string }
  /**
   * The CLI is retrying a model request. Core warns, withdraws the message under way, and gives up
   * after `retryTimeoutMs`, or at once if the credentials are rejected for a second time.
   */
  | (Failure & { type: "retry"; attempt?: number; maxAttempts?: number })
  | (Failure & {
      type: "failed";
      /** `Parse` is for a CLI that gave up on the schema. */
      code?: "Invocation" | "Parse";
      /** The CLI would carry on, so it is stopped as for an abort, with no time to exit by itself. */
      stillRunning?: boolean;
      /** It overturns a `done` if it comes before the CLI exits, as a line on the other pipe may. */
      evenAfterDone?: boolean;
    })
  | {
      type: "done";
      /** The answer, from a CLI that does not report its messages. Default: core assembles it. */
      text?: string;
      /** As for `message-end`. With one, a turn that had no text and no call is `no-answer`. */
      stopReason?: string;
      /** The value from the CLI's own schema mechanism. */
      json?: unknown;
      /** A command that the CLI cannot be told to wait for may still run. Core ends it, and warns. */
      stillRunning?: boolean;
      raw?: unknown;
    };

/** A saved session, as an adapter reports it: each turn is a `prompt` and the events after it. */
export type HistoryEvent =
  | AdapterEvent
  | {
      type: "prompt";
      text: string;
      /** The turn failed, and the CLI took it out of what the model remembers. */
      forgotten?: boolean;
    };
