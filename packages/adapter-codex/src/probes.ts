import {
  type AuthStatus,
  type Host,
  jsonRpc,
  type ModelInfo,
  type Requester,
  type Settings,
  type UsageWindow,
} from "@anyagent/core/adapter";
import { type Config, configArgs } from "./launch.js";
import type { Hook, Request } from "./messages.js";

/** The handshake that every app-server needs first. */
export async function initialize(server: Requester): Promise<void> {
  await server.request("initialize", {
    clientInfo: { name: "anyagent", version: "1" },
    capabilities: { experimentalApi: true },
  });
  server.send({ method: "initialized" });
}

/** Puts requests to an app-server that starts no thread, and so none of the project's code. */
export function withServer<Result>(
  host: Host,
  ask: (request: Request) => Promise<Result>,
  config: Config = {},
): Promise<Result> {
  const args = ["app-server", ...configArgs(config)];
  return host.query({ args, rpc: jsonRpc }, async (server) => {
    await initialize(server);
    return ask(server.request);
  });
}

export async function listHooks(request: Request, cwd: string): Promise<Hook[]> {
  const { data } = await request("hooks/list", { cwds: [cwd] });
  return data.flatMap(({ hooks }) => hooks);
}

/** Codex finds a project's skills even if it does not trust it, so each is turned off by its path. */
export async function projectSkillsOff(
  request: Request,
  { trustProject, cwd }: Settings,
): Promise<Config> {
  if (trustProject) return {};
  const { data } = await request("skills/list", { cwds: [cwd] });
  const theirs = data.flatMap(({ skills }) => skills).filter(({ scope }) => scope === "repo");
  return { "skills.config": theirs.map(({ path }) => ({ path, enabled: false })) };
}

export async function authStatus(host: Host): Promise<AuthStatus> {
  const { account, requiresOpenaiAuth } = await withServer(host, (request) =>
    request("account/read", {}),
  );
  // Another provider brings its own credentials, about which Codex says nothing.
  if (!requiresOpenaiAuth) return { state: "unknown" };
  // `account/read` overlooks this key, which a run uses even beside a subscription.
  if (host.env.CODEX_API_KEY?.trim()) return { state: "authenticated", billing: "api-key" };
  if (!account) return { state: "unauthenticated" };
  return {
    state: "authenticated",
    billing: account.type === "chatgpt" ? "subscription" : "api-key",
  };
}

export async function models(host: Host): Promise<ModelInfo[]> {
  const { data } = await withServer(host, (request) => request("model/list", { limit: 1000 }));
  return data.map(({ model, displayName, supportedReasoningEfforts }) => ({
    id: model,
    name: displayName,
    efforts: supportedReasoningEfforts?.map(({ reasoningEffort }) => reasoningEffort),
  }));
}

function lengthOf(minutes?: number | null): string {
  if (!minutes) return "limit";
  return minutes > 24 * 60
    ? `${Math.round(minutes / (24 * 60))} days`
    : `${Math.round(minutes / 60)} hours`;
}

export function usageWindows(host: Host): Promise<UsageWindow[]> {
  return withServer(host, async (request) => {
    const { account, requiresOpenaiAuth } = await request("account/read", {});
    if (account?.type !== "chatgpt" || !requiresOpenaiAuth || host.env.CODEX_API_KEY?.trim())
      return [];
    const { rateLimits } = await request("account/rateLimits/read", {});
    const { primary, secondary, credits, spendControlReached, rateLimitReachedType } = rateLimits;
    // A workspace can have credits that this member may not spend.
    const isCapped = spendControlReached || rateLimitReachedType?.startsWith("workspace_");
    const allowsOverage = !isCapped && (credits?.hasCredits || credits?.unlimited);
    return [primary, secondary].flatMap((window) => {
      if (!window) return [];
      const { usedPercent, windowDurationMins, resetsAt } = window;
      return {
        label: lengthOf(windowDurationMins),
        usedPercent,
        resetsAt: resetsAt ? new Date(resetsAt * 1000) : undefined,
        ...(allowsOverage && { allowsOverage }),
      };
    });
  });
}
