import {
  type AuthStatus,
  type Host,
  isRecord,
  type ModelInfo,
  parseJson,
  probeError,
  withoutTerminalCodes,
} from "@anyagent/core/adapter";
import { failure } from "./events.js";

export async function authStatus(host: Host): Promise<AuthStatus> {
  if (host.env.CURSOR_API_KEY) return { state: "authenticated", billing: "api-key" };
  // It exits 0 when signed out, too.
  const status = parseJson((await host.probe(["status", "--format", "json"])).stdout);
  if (!isRecord(status) || typeof status.isAuthenticated !== "boolean") return { state: "unknown" };
  return status.isAuthenticated
    ? { state: "authenticated", billing: "subscription" }
    : { state: "unauthenticated" };
}

export async function models(host: Host): Promise<ModelInfo[]> {
  const result = await host.probe(["--list-models"]);
  if (result.exitCode !== 0)
    throw probeError("Cursor did not list its models.", result, failure(result.stderr).reason);
  const rows = withoutTerminalCodes(result.stdout).matchAll(
    /^(\S+) - (.+?)(?: +\((?:current|default|, )+\))?\s*$/gm,
  );
  return [...rows].map(([, id = "", name]) => ({ id, name }));
}
