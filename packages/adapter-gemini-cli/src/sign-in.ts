import { join } from "node:path";
import { expiresSoon, type Host, readSettings } from "@anyagent/core/adapter";
import { baseEnv, distrust } from "./launch.js";
import { setting, userFolder } from "./settings.js";

/** Whether the CLI uses a Google sign-in, and not a key. */
export function usesSignIn(host: Host): boolean {
  const method = setting(host, userFolder(host), ["security", "auth", "selectedType"]);
  if (method !== undefined) return method === "oauth-personal";
  const env: Host["env"] = { ...host.env, ...baseEnv(host) };
  return env.GOOGLE_GENAI_USE_GCA === "true";
}

/**
 * Has Gemini CLI refresh a Google sign-in that is about to expire. It goes by the clock alone, and
 * answers a token that is rejected before then by asking the user to sign in again.
 */
export async function renewSignIn(host: Host): Promise<void> {
  const saved = readSettings(host, join(userFolder(host), "oauth_creds.json"));
  if (!expiresSoon(saved?.expiry_date) || !usesSignIn(host)) return;
  // This signs in, and exits before hooks and servers start. `--list-sessions` would ask for summaries.
  await host.probe(["--list-extensions", "--extensions", "none"], {
    env: { ...baseEnv(host), ...distrust, GEMINI_SANDBOX: "false" },
  });
}
