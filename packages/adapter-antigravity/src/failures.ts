import { defineFailures, type Failure } from "@anyagent/core/adapter";

const failure = defineFailures({
  auth: /Authentication required|authentication failed|UNAUTHENTICATED|Please sign in/,
  "rate-limit": /RESOURCE_EXHAUSTED|\b429\b/,
  unavailable: /\bUNAVAILABLE\b|Eligibility check failed/,
  limit: /print[_ ]timeout|timeout waiting for response/,
  "model-not-found": /invalid model selection/,
  "session-not-found": /conversation ".*" not found/,
});

/** Reads the CLI's own account of an error. */
export function failureIn(message: string): Failure {
  const [wait, hours = 0, minutes = 0, seconds = 0] =
    /Resets in (?=\d)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?/.exec(message) ?? [];
  const waitMs = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  return { ...failure(message), retryAt: wait ? new Date(Date.now() + waitMs) : undefined };
}
