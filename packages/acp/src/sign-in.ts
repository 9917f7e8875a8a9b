import type { AuthMethod } from "@agentclientprotocol/sdk/unstable";

/** What an agent that turned us away says about signing in, as an addition to its error. */
export function waysToSignIn(methods: AuthMethod[]): string {
  const ways = methods.map(({ id, name, description }) => `"${id}" (${description || name})`);
  if (ways.length === 0) return "";
  return `\nSign in with the agent itself, or set "authMethod". It offers: ${ways.join(", ")}.`;
}
