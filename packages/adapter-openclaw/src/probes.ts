import {
  type AuthStatus,
  type Host,
  isRecord,
  type ModelInfo,
  parseJson,
  probeError,
  valueAt,
} from "@anyagent/core/adapter";

/** Its launcher would otherwise start the real program a second time, in another process group. */
export const noRespawn = { OPENCLAW_NO_RESPAWN: "1" };

export async function authStatus(host: Host): Promise<AuthStatus> {
  const args = ["models", "status", "--json", "--check"];
  const { stdout, exitCode } = await host.probe(args, { env: noRespawn });
  // The report holds pieces of keys, so none of it is passed on.
  const report = parseJson(stdout);
  if (!isRecord(report) || !isRecord(report.auth)) return { state: "unknown" };
  // Exit code 2 is for a sign-in that works but will soon expire.
  if (exitCode === 0 || exitCode === 2) return { state: "authenticated" };
  // The check also fails when it cannot tell.
  const missing = report.auth.missingProvidersInUse;
  return { state: Array.isArray(missing) && missing.length > 0 ? "unauthenticated" : "unknown" };
}

export async function models(host: Host): Promise<ModelInfo[]> {
  const args = ["models", "list", "--json"];
  const result = await host.probe(args, { env: noRespawn });
  const listed = valueAt(parseJson(result.stdout), "models");
  if (!Array.isArray(listed)) throw probeError("OpenClaw did not list its models.", result);
  return listed
    .filter(isRecord)
    .map(({ key, name }) => ({ id: String(key), ...(typeof name === "string" && { name }) }));
}
