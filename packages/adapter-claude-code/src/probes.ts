import {
  AnyAgentError,
  type AuthStatus,
  type Host,
  isRecord,
  type ModelInfo,
  parseJson,
} from "@anyagent/core";
import { streamJson, withoutProjectCode } from "./argv.js";
import type { Line } from "./lines.js";
import { controlRequest } from "./protocol.js";

export async function authStatus(host: Host): Promise<AuthStatus> {
  const status = parseJson((await host.probe(["auth", "status"])).stdout);
  if (!isRecord(status) || typeof status.loggedIn !== "boolean") return { state: "unknown" };
  if (!status.loggedIn) return { state: "unauthenticated" };
  // Without a terminal Claude uses a key whenever it has one, even beside a subscription.
  const hasKey = status.apiKeySource !== undefined || /^api_key/.test(String(status.authMethod));
  if (hasKey) return { state: "authenticated", billing: "api-key" };
  // A gateway's bearer token is also reported as `oauth_token`.
  const isOwnLogin =
    /^(claude\.ai|oauth_token)$/.test(String(status.authMethod)) && !host.env.ANTHROPIC_AUTH_TOKEN;
  return { state: "authenticated", ...(isOwnLogin && { billing: "subscription" }) };
}

/** There is no list command, but the handshake's reply has the models. */
export async function models(host: Host): Promise<ModelInfo[]> {
  const input = `${JSON.stringify(controlRequest({ subtype: "initialize" }))}\n`;
  const { stdout, stderr, exitCode } = await host.probe([...streamJson, ...withoutProjectCode], {
    input,
  });
  for (const text of stdout.split("\n")) {
    const line = parseJson(text) as Line | undefined;
    const listed = line?.type === "control_response" && line.response.response?.models;
    if (!listed) continue;
    return listed.map((model) => ({
      id: model.value,
      name: model.displayName,
      efforts: model.supportedEffortLevels,
    }));
  }
  const message = `Claude Code did not list its models. ${stderr}`.trim();
  throw new AnyAgentError(exitCode === 0 ? "Parse" : "Invocation", message, { exitCode });
}
