import {
  type AdapterEvent,
  type Failure,
  type FailureReason,
  reasonForStatus,
} from "@anyagent/core";

/** An error as Codex reports it. `exec` gives only the message. */
export interface CodexError {
  message: string;
  additionalDetails?: string | null;
  codexErrorInfo?: unknown;
}

const reasons: [RegExp, FailureReason][] = [
  [/no rollout found|invalid session id/, "session-not-found"],
  [/^unauthorized$|access token could not be refreshed|^Missing environment variable/m, "auth"],
  [/^(usage|rate|\w+Spend)LimitExceeded$|hit your usage limit|^Quota exceeded/m, "rate-limit"],
  [/^modelNotFound$|model_not_found/m, "model-not-found"],
];

export function failureOf(error: CodexError): Failure {
  const message = [error.message, error.additionalDetails].filter(Boolean).join(": ");
  const info = error.codexErrorInfo;
  const clues = `${message}\n${typeof info === "string" ? info : JSON.stringify(info)}`;
  const status = /(?:unexpected status|last status:|"httpStatusCode":) ?(\d{3})/.exec(clues)?.[1];
  const reason = reasons.find(([pattern]) => pattern.test(clues))?.[1] ?? reasonForStatus(status);
  return { message, reason, raw: error };
}

/** Reports the retries of one turn. */
export function retryReporter(): (error: CodexError) => AdapterEvent {
  let rejections = 0;
  return (error) => {
    const failure = failureOf(error);
    // One retry lets Codex refresh a token. A proxy may reject only WebSockets, with a 403.
    const isRejected = failure.reason === "auth" && !/403.*url: wss?:/s.test(failure.message);
    return { type: isRejected && ++rejections > 1 ? "failed" : "retry", ...failure };
  };
}
