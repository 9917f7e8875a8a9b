import { type AnyAgentError, type Host, jsonRpc, type UsageWindow } from "@anyagent/core/adapter";
import { invocation } from "./launch.js";
import type { Results } from "./messages.js";

type Request = <Method extends keyof Results>(
  method: Method,
  params: object,
) => Promise<Results[Method]>;

/** Puts requests to a server that opens no session, and so runs none of the project's code. */
export function withServer<Result>(
  host: Host,
  ask: (request: Request) => Promise<Result>,
): Promise<Result> {
  const server = { ...invocation({}, host), rpc: jsonRpc, framing: "content-length" } as const;
  return host.query(server, ({ request }) => ask(request));
}

export function usageWindows(host: Host): Promise<UsageWindow[]> {
  return withServer(host, async (request) => {
    const signedOut = (error: AnyAgentError) =>
      /auth|offline/i.test(error.message) ? undefined : Promise.reject(error);
    const { quotaSnapshots = {} } = (await request("account.getQuota", {}).catch(signedOut)) ?? {};
    return Object.entries(quotaSnapshots).flatMap(([kind, quota]) => {
      if (!quota || quota.isUnlimitedEntitlement || quota.entitlementRequests <= 0) return [];
      const { remainingPercentage, resetDate } = quota;
      const allowsOverage =
        quota.usageAllowedWithExhaustedQuota || quota.overageAllowedWithExhaustedQuota;
      return {
        label: kind.replaceAll("_", " "),
        usedPercent: 100 - remainingPercentage,
        resetsAt: resetDate ? new Date(resetDate) : undefined,
        ...(allowsOverage && { allowsOverage }),
      };
    });
  });
}
