import { defineFailures } from "@anyagent/core/adapter";

/** Reads the CLI's own account of an error. */
export const failureIn = defineFailures({
  auth: /Authentication required|authentication failed|UNAUTHENTICATED|Please sign in/,
  "rate-limit": /RESOURCE_EXHAUSTED|\b429\b/,
  unavailable: /\bUNAVAILABLE\b|Eligibility check failed/,
  limit: /print[_ ]timeout|timeout waiting for response/,
  "model-not-found": /invalid model selection/,
  "session-not-found": /conversation ".*" not found/,
});
