import {
  type AdapterEvent,
  type Failure,
  type FailureReason,
  isRecord,
  parseJson,
} from "@anyagent/core";

export interface SessionError {
  errorType: string;
  message: string;
  statusCode?: number;
}

export interface ServerStatus {
  status: string;
  error?: string;
}

const reasons = new Map<string, FailureReason>([
  ["authentication", "auth"],
  ["authorization", "auth"],
  ["rate_limit", "rate-limit"],
  ["quota", "billing"],
  ["context_limit", "context-full"],
]);

/** `lastRequest` has the provider's words, which Copilot drops from some of its errors. */
export function sessionFailure(error: SessionError, lastRequest?: Failure): Failure {
  const { errorType, message, statusCode: status } = error;
  if (message.includes("No GitHub OAuth token"))
    return { message: "not signed in.", reason: "auth" };
  const body = parseJson(lastRequest?.message);
  const words = isRecord(body) ? body.message : lastRequest?.message;
  const isMissing = typeof words === "string" && !message.includes(words);
  return {
    message: isMissing ? `${message}\nThe provider said: ${words}` : message,
    reason: reasons.get(errorType),
    status,
  };
}

/** Why the server turned down a request of ours. */
export function requestFailure(error: { message: string }): Failure {
  const failure = { message: error.message, raw: error };
  if (/session.* not found/i.test(error.message))
    return { ...failure, reason: "session-not-found" };
  if (/model .* not available/i.test(error.message))
    return { ...failure, reason: "model-not-found" };
  return /authenticat/i.test(error.message) ? { ...failure, reason: "auth" } : failure;
}

export function* serverFailure(
  server: string,
  { status, error }: ServerStatus,
): Generator<AdapterEvent> {
  if (status === "failed") yield { type: "mcp-failed", server, message: error };
  if (status === "needs-auth") yield { type: "mcp-failed", server, message: "it needs a sign-in." };
}
