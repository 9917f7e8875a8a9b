import {
  type AdapterEvent,
  type CodeMeaning,
  defineCodes,
  defineFailures,
  type Failure,
  isRecord,
  parseJson,
} from "@anyagent/core/adapter";
import type { ServerStatus, SessionError } from "./messages.js";
import type { Remediation } from "./vendor-types.js";

/** Of its codes only the remedies are a type. The others are named in the types' comments. */
const remedies = {
  sign_in: { roughly: "auth" },
  switch_account: { roughly: "auth" },
  show_account: { roughly: "auth" },
  review_sandbox_policy: "blocked",
  allow_sandbox_outbound: "blocked",
  rewind_conversation: "blocked",
} satisfies Record<Remediation, CodeMeaning>;

export const readCodes = defineCodes({
  ...remedies,
  rate_limited: "rate-limit",
  user_weekly_rate_limited: "rate-limit",
  user_global_rate_limited: "rate-limit",
  user_model_rate_limited: "rate-limit",
  integration_rate_limited: "rate-limit",
  // The allowances of a month and of a session, both of which reset.
  quota_exceeded: "rate-limit",
  session_quota_exceeded: "rate-limit",
  billing_not_configured: "billing",
  model_max_prompt_tokens_exceeded: "context-full",
  model_overloaded: "unavailable",
  model_degraded: "unavailable",
  // The kinds of error. With a provider of the user's own, the first four tell only the status.
  authentication: { roughly: "auth" },
  authorization: { roughly: "auth" },
  rate_limit: { roughly: "rate-limit" },
  quota: { roughly: "billing" },
  context_limit: "context-full",
  policy: "blocked",
  query: null,
});

/** `lastRequest` has the provider's words, which Copilot drops from some of its errors. */
export function sessionFailure(error: SessionError, lastRequest?: Failure): Failure {
  const { errorType, errorCode, remediation, message, statusCode: status } = error;
  if (message.includes("No GitHub OAuth token"))
    return { message: "not signed in.", reason: "auth" };
  const body = parseJson(lastRequest?.message);
  const said = isRecord(body) ? body.message : lastRequest?.message;
  const isMissing = typeof said === "string" && !message.includes(said);
  return {
    message: isMissing ? `${message}\nThe provider said: ${said}` : message,
    ...readCodes(errorCode, errorType, remediation),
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
