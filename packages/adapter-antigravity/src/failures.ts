import type { Failure, FailureReason } from "@anyagent/core";

const reasons: [RegExp, FailureReason][] = [
  [/Authentication required|authentication failed|UNAUTHENTICATED|Please sign in/, "auth"],
  [/RESOURCE_EXHAUSTED|\b429\b/, "rate-limit"],
  [/\bUNAVAILABLE\b|Eligibility check failed/, "unavailable"],
  [/print[_ ]timeout|timeout waiting for response/, "limit"],
  [/invalid model selection/, "model-not-found"],
  [/conversation ".*" not found/, "session-not-found"],
];

/** Reads the CLI's own account of an error. */
export function failureIn(message: string): Failure {
  const reason = reasons.find(([mark]) => mark.test(message))?.[1];
  const [wait, hours = 0, minutes = 0, seconds = 0] =
    /Resets in (?=\d)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?/.exec(message) ?? [];
  const waitMs = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  return { message, reason, retryAt: wait ? new Date(Date.now() + waitMs) : undefined };
}
