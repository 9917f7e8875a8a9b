import {
  type AdapterEvent,
  defineFailures,
  type Failure,
  type FailureReason,
  isRecord,
  parseJson,
} from "@anyagent/core/adapter";
import type { ServerStatus, SessionError } from "./messages.js";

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
  const said = isRecord(body) ? body.message : lastRequest?.message;
  const isMissing = typeof said === "string" && !message.includes(said);
  return {
    message: isMissing ? `${message}\nThe provider said: ${said}` : message,
    reason: reasons.get(errorType),
    status,
  };
}

/** Why the server turned down a request of ours. */
export const requestFailure = defineFailures({
  "session-not-found": /session.* not found/i,
  "model-not-found": /model .* not available/i,
  auth: /authenticat/i,
});

export function* serverFailure(
  server: string,
  { status, error }: ServerStatus,
): Generator<AdapterEvent> {
  if (status === "failed") yield { type: "mcp-failed", server, message: error };
  if (status === "needs-auth") yield { type: "mcp-failed", server, message: "it needs a sign-in." };
}
