import { join } from "node:path";
import { type Footprint, type Host, pathsIn, providerUrls } from "@anyagent/core/adapter";
import {
  extensionFolders,
  pathFromSettings,
  savedVariables,
  setting,
  strings,
  userFolder,
} from "./settings.js";

function providers(host: Host): string[] {
  const env = { ...savedVariables(host), ...host.env };
  const type = setting(host, userFolder(host), ["security", "auth", "selectedType"]);
  const signIn = ["https://oauth2.googleapis.com", "https://www.googleapis.com"];
  if (type === "oauth-personal") return ["https://cloudcode-pa.googleapis.com", ...signIn];
  if (type !== "vertex-ai" && env.GOOGLE_GENAI_USE_VERTEXAI !== "true")
    return providerUrls("gemini", env.GOOGLE_GEMINI_BASE_URL);
  const region = env.GOOGLE_CLOUD_LOCATION?.replace("global", "");
  const usual = `https://${region ? `${region}-` : ""}aiplatform.googleapis.com`;
  return [env.GOOGLE_VERTEX_BASE_URL || usual, ...signIn];
}

export function footprint(host: Host): Footprint {
  const folder = userFolder(host);
  const policies = ["policyPaths", "adminPolicyPaths"]
    .flatMap((name) => strings(setting(host, folder, [name])))
    .map((path) => pathFromSettings(host, path));
  return {
    variables: ["GEMINI_*", "GOOGLE_*"],
    folders: [folder],
    settings: [
      ...pathsIn(
        folder,
        `settings.json trustedFolders.json trusted_hooks.json google_accounts.json installation_id
        gemini-credentials.json .env GEMINI.md policies hooks commands skills agents extensions`,
      ),
      ...[...policies, ...extensionFolders(host), join(host.home, ".agents")],
      ...[
        host.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH,
        host.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH,
      ].flatMap((path) => path || []),
    ],
    signIn: [join(folder, "oauth_creds.json")],
    sharedHistory: pathsIn(folder, "tmp/"),
    providers: providers(host),
    unneededHosts: ["play.googleapis.com"],
  };
}
