import type { AnyAgentError, InstalledAgent } from "anyagent";

/** What to tell a user who has never heard of AnyAgent. */
export function explain(error: AnyAgentError, found: InstalledAgent): string {
  const { name: agentName, signIn } = found.adapter.meta;
  switch (error.code) {
    case "UnsupportedCapability":
      return `${agentName} cannot do what this installer needs. Try another agent.`;
    case "InvalidOptions":
      return `The installer could not start. ${error.message}`;
    case "Parse":
      return `${agentName} gave output that we do not understand. Try updating it.`;
    case "Aborted":
      return "Stopped.";
    case "Invocation":
      if (error.reason === "auth")
        return `Sign in to ${agentName}, then retry${signIn ? `: ${signIn}` : "."}`;
      if (error.reason === "rate-limit") {
        return `${agentName} is rate limited. Retry ${error.retryAt ? `at ${error.retryAt.toLocaleString()}` : "later"}.`;
      }
      return error.message;
  }
}
