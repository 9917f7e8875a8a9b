import {
  type AdapterEvent,
  type Failure,
  type FailureReason,
  reasonForFailure,
} from "@anyagent/core";
import { namedResetTime } from "./reset-time.js";

/** An error as Codex reports it. `exec` gives only the message. */
export interface CodexError {
  message: string;
  additionalDetails?: string | null;
  codexErrorInfo?: unknown;
}

// Codex's own codes and sentences. Core knows those of the providers.
const reasons: [RegExp, FailureReason][] = [
  [/no rollout found|invalid session id/, "session-not-found"],
  [/^unauthorized$|access token could not be refreshed|^Missing environment variable/m, "auth"],
  [/^\w+SpendLimitExceeded$|^Quota exceeded|^To use Codex with your ChatGPT plan/m, "billing"],
  [/^(usage|rate)LimitExceeded$|hit your usage limit/m, "rate-limit"],
  [/^modelNotFound$/m, "model-not-found"],
  [/^contextWindowExceeded$/m, "context-full"],
  [/^sessionBudgetExceeded$/m, "limit"],
  [/^(\w+Policy(Violation)?|inferenceHookDenied|tooManyDenials)$|been flagged/m, "blocked"],
  [/^(\w+Unavailable|serverOverloaded|internalServerError)$/m, "unavailable"],
  [/is at capacity|capacity is unavailable|stream disconnected before/, "unavailable"],
];

const wordsOf = (error: CodexError) =>
  [error.message, error.additionalDetails].filter(Boolean).join(": ");

function failureOf(error: CodexError): Failure {
  const message = wordsOf(error);
  const info = error.codexErrorInfo;
  const clues = `${message}\n${typeof info === "string" ? info : JSON.stringify(info)}`;
  const status = /(?:unexpected status|last status:|"httpStatusCode":) ?(\d{3})/.exec(clues)?.[1];
  const reason = reasons.find(([pattern]) => pattern.test(clues))?.[1];
  return { message, reason, status: status ? Number(status) : undefined, raw: error };
}

/** Codex reports a reply that the model ended early as an error, which holds the API's reason. */
export const stopReasonIn = (error: CodexError) =>
  /Incomplete response returned, reason: (\w+)/.exec(wordsOf(error))?.[1];

/** The end of a turn that failed. `resets` are the times at which the account's limits lift. */
export function failedTurn(error: CodexError, timeZone?: string, resets?: Date[]): AdapterEvent {
  const stopReason = stopReasonIn(error);
  if (stopReason) return { type: "done", stopReason, raw: error };
  const failure = failureOf(error);
  const named = namedResetTime(failure.message, timeZone);
  const isInNamedMinute = (time: Date) => !named || Math.abs(+named - +time) < 60_000;
  const isLimit = reasonForFailure(failure) === "rate-limit";
  const retryAt = isLimit ? (resets?.find(isInNamedMinute) ?? named) : undefined;
  return { type: "failed", ...failure, retryAt };
}

/** Why Codex could not open a thread, or serve another request. */
export function* refusedRequest(error: CodexError): Generator<AdapterEvent> {
  const [, server, message] =
    /required MCP servers failed to initialize: ([^:]+): (.*)/s.exec(error.message) ?? [];
  if (server) yield { type: "mcp-failed", server, message };
  yield { type: "failed", ...failureOf(error) };
}

/** Reports the retries of one turn. */
export function retryReporter(): (error: CodexError) => AdapterEvent {
  let rejections = 0;
  return (error) => {
    const failure = failureOf(error);
    const [, attempt, maxAttempts, after, inBrackets] =
      /^Reconnecting\.\.\. (\d+)\/(\d+)(?:: (.+)| \((.+)\))$/s.exec(failure.message) ?? [];
    failure.message = after ?? inBrackets ?? failure.message;
    // One retry lets Codex refresh a token. A proxy may reject only WebSockets, with a 403.
    const isRejected =
      reasonForFailure(failure) === "auth" && !/403.*url: wss?:/s.test(failure.message);
    if (isRejected && ++rejections > 1) return { type: "failed", ...failure, stillRunning: true };
    const count = attempt ? { attempt: Number(attempt), maxAttempts: Number(maxAttempts) } : {};
    return { type: "retry", ...failure, ...count };
  };
}
