import { join } from "node:path";
import {
  type AuthStatus,
  type Host,
  isRecord,
  type ModelInfo,
  parseJson,
  probeError,
} from "@anyagent/core/adapter";
import { baseEnv, distrust } from "./launch.js";
import { setting, userFolder } from "./settings.js";

/** The CLI has no status command, so this reads what it would read. */
export async function authStatus(host: Host): Promise<AuthStatus> {
  const folder = userFolder(host);
  const method = setting(host, folder, ["security", "auth", "selectedType"]);
  const env: Host["env"] = { ...host.env, ...baseEnv(host) };
  if (method === "oauth-personal" && host.exists(join(folder, "oauth_creds.json"))) {
    // Google serves only licences that belong to a Cloud project, and no longer personal accounts.
    const hasProject = env.GOOGLE_CLOUD_PROJECT || env.GOOGLE_CLOUD_PROJECT_ID;
    return hasProject ? { state: "authenticated", billing: "subscription" } : { state: "unknown" };
  }
  const usesKey = method === undefined || method === "gemini-api-key";
  if (usesKey ? env.GEMINI_API_KEY : method === "vertex-ai" && env.GOOGLE_API_KEY) {
    return { state: "authenticated", billing: "api-key" };
  }
  // The system's keychain, a project's .env file or a gateway may hold the sign-in.
  const hasDotEnv = [...host.ancestors, host.home].some((path) => host.exists(join(path, ".env")));
  const mayBeElsewhere = method !== undefined || hasDotEnv || env.GOOGLE_GEMINI_BASE_URL;
  return { state: mayBeElsewhere ? "unknown" : "unauthenticated" };
}

export async function models(host: Host): Promise<ModelInfo[]> {
  const env = { ...baseEnv(host), ...distrust };
  const result = await host.probe(["models", "list", "-o", "json"], { env });
  const listed = parseJson(result.stdout);
  if (result.exitCode !== 0 || !Array.isArray(listed)) {
    throw probeError("Gemini CLI did not list its models.", result);
  }
  return listed
    .filter(isRecord)
    .flatMap(({ id, displayName: name }) =>
      typeof id === "string" ? [{ id, ...(typeof name === "string" && { name }) }] : [],
    );
}
