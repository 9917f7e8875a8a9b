import {
  type AuthStatus,
  controlRpc,
  type Host,
  isRecord,
  type ModelInfo,
  parseJson,
} from "@anyagent/core/adapter";
import { noScrubbing, streamJson } from "./launch.js";
import type { Handshake } from "./messages.js";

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

/** Leaves out the project's settings, hooks and servers, any of which can run a command. */
const withoutProjectCode = [
  ...["--strict-mcp-config", "--setting-sources", "user"],
  ...["--settings", JSON.stringify({ disableAllHooks: true, env: noScrubbing })],
];

/** There is no list command, but the handshake's reply has the models. */
export async function models(host: Host): Promise<ModelInfo[]> {
  const server = {
    args: [...streamJson, ...withoutProjectCode],
    env: noScrubbing,
    rpc: controlRpc,
  };
  const { models } = await host.query(server, ({ request }) => request<Handshake>("initialize"));
  if (!models) throw new TypeError("the handshake lists no models");
  return models.map(({ value: id, displayName: name, supportedEffortLevels: efforts }) => ({
    id,
    name,
    efforts,
  }));
}
