import {
  AnyAgentError,
  type AuthStatus,
  type Host,
  isRecord,
  type ModelInfo,
  parseJson,
  withoutTerminalCodes,
} from "@anyagent/core";
import { reasonIn } from "./parse.js";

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
  const { stdout, stderr, exitCode } = await host.probe(["--list-models"]);
  if (exitCode !== 0) {
    const message = `Cursor did not list its models. ${stderr.slice(-500)}`.trim();
    throw new AnyAgentError("Invocation", message, { exitCode, reason: reasonIn(stderr) });
  }
  const rows = withoutTerminalCodes(stdout).matchAll(
    /^(\S+) - (.+?)(?: +\((?:current|default|, )+\))?\s*$/gm,
  );
  return [...rows].map(([, id = "", name]) => ({ id, name }));
}
