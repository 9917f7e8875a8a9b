import type { FailureReason, Usage } from "./events.js";
import { parseJson } from "./values.js";

/** What went wrong, in the five kinds that a caller handles differently. */
export type ErrorCode =
  "UnsupportedCapability" | "InvalidOptions" | "Invocation" | "Parse" | "Aborted";

/** The optional fields of an {@link AnyAgentError}. */
export interface ErrorDetails {
  reason?: FailureReason;
  /** When a rate limit lifts, if the CLI said. */
  retryAt?: Date;
  /** The command and arguments that were started. */
  argv?: string[];
  /** The end of the CLI's stderr. */
  stderr?: string;
  /** The payload that failed, as the CLI gave it. */
  raw?: unknown;
  exitCode?: number;
  /** Pass it as `resume` to continue the conversation. */
  sessionId?: string;
  /** What had arrived before the failure. */
  partial?: { text: string; usage?: Usage };
  /** Where work that could not be applied, or a backup, is kept. */
  keptAt?: string;
  /** The option that was refused, or that led to the failure, such as `readOnly`. */
  option?: string;
  /** The other options that `option` cannot be combined with, or that it needs. */
  conflicts?: string[];
  /** What a person can do about it, as a sentence. `message` ends with it too. */
  advice?: string;
  /** The run is known to have changed nothing, so it is safe to start over. */
  changedNothing?: boolean;
  /** How many replies the model had given, as `maxTurns` counts them. Absent if there was none. */
  modelReplies?: number;
  cause?: unknown;
}

/** An error as JSON: all of it but `raw` and `cause`. */
export interface ErrorJson extends Omit<ErrorDetails, "raw" | "cause" | "retryAt"> {
  code: ErrorCode;
  message: string;
  /** In ISO 8601 form. */
  retryAt?: string;
}

/** An error as a browser may see it: nothing of the server's command line, stderr or folders. */
export type PublicError = Omit<ErrorJson, "argv" | "stderr" | "exitCode" | "keptAt">;

const codes: unknown[] = [
  "UnsupportedCapability",
  "InvalidOptions",
  "Invocation",
  "Parse",
  "Aborted",
] satisfies ErrorCode[];

// Only these are read from JSON, which may come from anywhere.
const jsonFields = Object.keys({
  reason: true,
  argv: true,
  stderr: true,
  exitCode: true,
  sessionId: true,
  partial: true,
  keptAt: true,
  option: true,
  conflicts: true,
  advice: true,
  changedNothing: true,
  modelReplies: true,
} satisfies Record<Exclude<keyof ErrorJson, "code" | "message" | "retryAt">, true>);

function detailsOf(error: object): Omit<ErrorDetails, "retryAt"> {
  return Object.fromEntries(
    Object.entries(error).filter(
      ([name, value]) => jsonFields.includes(name) && value !== undefined,
    ),
  );
}

const brand = Symbol.for("anyagent.error");

/** The only error that AnyAgent's packages throw. Branch on `code`, then on `reason`. */
export class AnyAgentError extends Error implements ErrorDetails {
  /** The kind of failure. */
  readonly code: ErrorCode;
  /** Why an `Invocation` failed, where that is known. */
  declare reason?: FailureReason;
  declare retryAt?: Date;
  declare argv?: string[];
  declare stderr?: string;
  declare raw?: unknown;
  /** The CLI's exit code. */
  declare exitCode?: number;
  declare sessionId?: string;
  declare partial?: { text: string; usage?: Usage };
  declare keptAt?: string;
  declare option?: string;
  declare conflicts?: string[];
  declare advice?: string;
  declare changedNothing?: boolean;
  declare modelReplies?: number;

  constructor(code: ErrorCode, message: string, { cause, raw, ...details }: ErrorDetails = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.name = "AnyAgentError";
    this.code = code;
    const given = Object.entries(details).filter(([, value]) => value !== undefined);
    Object.assign(this, Object.fromEntries(given));
    // Not enumerable, so that printing or serialising the error leaves it out: it may quote a key.
    Object.defineProperty(this, "raw", { value: raw, writable: true, configurable: true });
    Object.defineProperty(this, brand, { value: true });
  }

  /** What `JSON.stringify` writes. */
  toJSON(): ErrorJson {
    const { code, message, retryAt } = this;
    return { code, message, ...detailsOf(this), ...(retryAt && { retryAt: retryAt.toJSON() }) };
  }

  /** The error that `JSON.stringify` wrote, from the text or from its parsed value. */
  static fromJSON(json: ErrorJson | AnyAgentError | string): AnyAgentError {
    return errorFrom(json);
  }

  /** A program can hold two copies of core, and must recognise the errors of both. */
  static override [Symbol.hasInstance](value: unknown): value is AnyAgentError {
    return typeof value === "object" && value !== null && brand in value;
  }
}

// Outside the class, which a bundler renames if it mentions itself.
function errorFrom(json: ErrorJson | AnyAgentError | string): AnyAgentError {
  if (json instanceof AnyAgentError) return json;
  const fields = (typeof json === "string" ? parseJson(json) : json) as ErrorJson | undefined;
  if (!codes.includes(fields?.code) || typeof fields?.message !== "string") {
    throw new AnyAgentError(
      "InvalidOptions",
      'AnyAgentError.fromJSON() takes an error\'s JSON, with its "code" and "message".',
    );
  }
  const retryAt = fields.retryAt ? new Date(fields.retryAt) : undefined;
  return new AnyAgentError(fields.code, fields.message, { ...detailsOf(fields), retryAt });
}
