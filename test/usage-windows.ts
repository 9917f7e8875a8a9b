import { create, defineAdapter } from "@anyagent/core";

/** `usageStatus()` from a CLI that gives these synthetic replies, by method. Only an account has real ones. */
export function usageStatusFrom(adapter, replies) {
  const request = async (method) => replies[method] ?? {};
  const query = (_server, ask) => ask({ request, send() {} });
  const standIn = defineAdapter({
    ...adapter,
    meta: { ...adapter.meta, bin: [] },
    usageWindows: (host) => adapter.usageWindows({ ...host, env: {}, query }),
  });
  return create(standIn).usageStatus();
}
