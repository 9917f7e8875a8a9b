import type { AuthMethod } from "@agentclientprotocol/sdk/unstable";
import type { AcpDialect } from "./dialect.js";

/** The method to pass to `authenticate`: the dialect's, or the only one that needs no terminal. */
export function signInMethod({ authenticate }: AcpDialect, methods: AuthMethod[]) {
  if (authenticate !== true) return authenticate || undefined;
  const usable = methods.filter((method) => !("type" in method && method.type === "terminal"));
  return usable.length === 1 ? usable[0]?.id : undefined;
}

/** What an agent that turned us away says about signing in, as an addition to its error. */
export function waysToSignIn(methods: AuthMethod[]): string {
  const ways = methods.map(({ id, name, description }) => `"${id}" (${description || name})`);
  if (ways.length === 0) return "";
  return `\nSign in with the agent itself, or set "authMethod". It offers: ${ways.join(", ")}.`;
}
