import { redactor } from "@anyagent/core";
import type { Agent } from "./agent.js";

/** Hides, in any text, the Agent's key and the secrets of the environment. */
export function redactorFor({ apiKey, codingAgent }: Agent): (text: string) => string {
  const env = { ...process.env, ...codingAgent.env, ANYAGENT_GIVEN_KEY: apiKey };
  return redactor(env, codingAgent.mcp);
}
