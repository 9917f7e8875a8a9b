import type { AcpError } from "@anyagent/acp";
import {
  type AdapterEvent,
  AnyAgentError,
  type CodeMeaning,
  defineCodes,
  type Exit,
  type Failure,
  valueAt,
} from "@anyagent/core/adapter";
import type { OpencodeFork } from "./settings.js";
import type { ErrorCode } from "./vendor-types.js";

const readCodes = defineCodes({
  ProviderAuthError: "auth",
  ContextOverflowError: "context-full",
  ContentFilterError: "blocked",
  MessageOutputLengthError: "limit",
  // Its status and words tell more.
  APIError: null,
  MessageAbortedError: null,
  StructuredOutputError: null,
  UnknownError: null,
} satisfies Record<ErrorCode, CodeMeaning>);

const busyDatabase = {
  reason: "unavailable",
  message: "it could not write to its database, which another process may hold.",
  advice: "Try again when that process is done.",
} as const;

const databaseWaitMs = 5000;

/** When the CLI gives up on its database, it prints the query but not the cause. */
const isQueryFailure = (stderr: string) => /Failed query: |database is locked/.test(stderr);

export function* explainExit({ stderr }: Exit): Generator<AdapterEvent> {
  if (isQueryFailure(stderr)) yield { type: "failed", ...busyDatabase };
}

const foundDatabaseBusy = (error: unknown): error is AnyAgentError =>
  error instanceof AnyAgentError && isQueryFailure(error.stderr ?? "");

/** Gives a probe's error the same reason, after a second try: of two that set up a new database, one fails. */
export const explained = <Answer>({ meta }: OpencodeFork, probe: () => Promise<Answer>) =>
  probe()
    .catch((error: unknown) => (foundDatabaseBusy(error) ? probe() : Promise.reject(error)))
    .catch((error: unknown) => {
      if (!foundDatabaseBusy(error)) throw error;
      const { message, ...about } = busyDatabase;
      const text = `${meta.name}: ${message}\n${about.advice}`;
      throw new AnyAgentError("Invocation", text, { ...error, ...about });
    });

/** `quietMs` is how long the turn had been silent, which is all that tells of a wait for the database. */
export function failure({ method, data }: AcpError, guess: Failure, quietMs: number): Failure {
  const message = guess.message.replace(/^(Internal error|Invalid params): /, "");
  if (message.startsWith("model not found"))
    return { ...guess, message, reason: "model-not-found" };
  const hasWaited = method === "session/prompt" && quietMs >= databaseWaitMs;
  if (hasWaited && /service failure$|^Failed (query|to execute statement)/.test(message))
    return { ...guess, ...busyDatabase };
  if (/^session\/(load|fork)$/.test(method) && message.endsWith("service failure"))
    return { ...guess, message, reason: "session-not-found" };
  return { ...guess, message, ...readCodes(valueAt(data, "errorName")) };
}
