import type { AgentOptions } from "@anyagent/core";
import { redactor } from "@anyagent/core/internal";

/** What an Agent reaches its provider with. */
export interface Access {
  apiKey?: string;
  baseUrl?: string;
  codingAgent: AgentOptions;
}

/** Hides, in any text, the Agent's key and the secrets of the environment. */
export function redactorFor({ apiKey, codingAgent }: Access): (text: string) => string {
  const env = { ...process.env, ...codingAgent.env, ANYAGENT_GIVEN_KEY: apiKey };
  return redactor(env, codingAgent.mcp);
}
