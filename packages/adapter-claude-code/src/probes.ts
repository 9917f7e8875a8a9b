import {
  type AuthStatus,
  controlRpc,
  type Host,
  isRecord,
  type ModelInfo,
  parseJson,
  type UsageWindow,
} from "@anyagent/core/adapter";
import { noScrubbing, streamJson } from "./launch.js";
import type { Handshake, UsageReport } from "./messages.js";
import { signInEnv } from "./private-sign-in.js";

export async function authStatus(host: Host): Promise<AuthStatus> {
  const status = parseJson((await host.probe(["auth", "status"], { env: signInEnv(host) })).stdout);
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

/** A start that answers control requests, and is sent no prompt. */
export const serverFor = (host: Host) => ({
  args: [...streamJson, ...withoutProjectCode],
  env: { ...noScrubbing, ...signInEnv(host) },
  rpc: controlRpc,
});

/** There is no list command, but the handshake's reply has the models. */
export async function models(host: Host): Promise<ModelInfo[]> {
  const { models } = await host.query(serverFor(host), ({ request }) =>
    request<Handshake>("initialize"),
  );
  if (!models) throw new TypeError("the handshake lists no models");
  return models.map(({ value: id, displayName: name, supportedEffortLevels: efforts }) => ({
    id,
    name,
    efforts,
  }));
}

// A limit on one model alone would not stop a run on another.
const windowLabels = { five_hour: "5 hours", seven_day: "7 days" } as const;

export async function usageWindows(host: Host): Promise<UsageWindow[]> {
  const { rate_limits: limits } = await host.query(serverFor(host), async ({ request }) => {
    await request("initialize");
    return request<UsageReport>("get_usage", { skip_behaviors: true });
  });
  const extra = limits?.extra_usage;
  const allowsOverage = extra?.is_enabled && (extra.utilization ?? 0) < 100;
  return (["five_hour", "seven_day"] as const).flatMap((name) => {
    const { utilization, resets_at } = limits?.[name] ?? {};
    if (typeof utilization !== "number") return [];
    return {
      label: windowLabels[name],
      usedPercent: utilization,
      ...(resets_at && { resetsAt: new Date(resets_at) }),
      ...(allowsOverage && { allowsOverage }),
    };
  });
}
