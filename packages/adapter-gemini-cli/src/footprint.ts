import { join } from "node:path";
import {
  type Footprint,
  type Host,
  hookCommands,
  instructionsAbove,
  pathsIn,
  providerUrls,
  readSettings,
  sharedEnvFiles,
  unsupported,
  valueAt,
  variablesIn,
  vertexFootprint,
  vertexUrl,
} from "@anyagent/core/adapter";
import {
  extensionFolders,
  pathFromSettings,
  setting,
  settingsLayers,
  strings,
  userFolder,
} from "./settings.js";

type Get = (name: string) => string | undefined;

/** The way of signing in that the CLI takes from its variables, where the settings name none. */
function methodFrom(get: Get): string | undefined {
  if (get("GOOGLE_GENAI_USE_GCA") === "true") return "oauth-personal";
  return get("GOOGLE_GENAI_USE_VERTEXAI") === "true" ? "vertex-ai" : undefined;
}

/** For a secret in the CLI's own store: the keychain, or else a file that any command could decrypt. */
function inOwnStore(host: Host, what: string, otherwise: string): Footprint {
  const file = join(userFolder(host), "gemini-credentials.json");
  if (host.exists(file)) return { exposures: [{ what, read: [file], otherwise }] };
  throw unsupported(`A sandbox cannot reach ${what} in the keychain. ${otherwise}`);
}

function provider(host: Host, get: Get, isInProject: (name: string) => boolean): Footprint {
  const [saved] = settingsLayers(host, { withProject: false })
    .reverse()
    .flatMap((path) =>
      strings(valueAt(readSettings(host, path), "security", "auth", "selectedType")),
    );
  const method = saved ?? methodFrom(get);
  if (method === "compute-default-credentials" || method === "cloud-shell") {
    throw unsupported(
      "A sandbox cannot reach this machine's own Google credentials. Sign Gemini CLI in with an API key.",
    );
  }
  if (method === "oauth-personal") {
    const forced = "GEMINI_FORCE_ENCRYPTED_FILE_STORAGE";
    const service = get("CODE_ASSIST_ENDPOINT") || "https://cloudcode-pa.googleapis.com";
    return {
      // It asks the second whether its token is still good.
      providers: [service, "https://oauth2.googleapis.com"],
      ...(get(forced) === "true" &&
        inOwnStore(host, "Gemini CLI's encrypted sign-in", `Unset ${forced}, and sign in again.`)),
    };
  }
  const hasKey = (name: string) => get(name) || isInProject(name);
  if (method === "vertex-ai") {
    const [region, url] = [get("GOOGLE_CLOUD_LOCATION"), get("GOOGLE_VERTEX_BASE_URL")];
    if (!hasKey("GOOGLE_API_KEY")) return vertexFootprint(host, get, region, url);
    return { providers: url ? [url] : [vertexUrl(region), vertexUrl("global")] };
  }
  return {
    providers: providerUrls("gemini", get("GOOGLE_GEMINI_BASE_URL")),
    ...(method === "gemini-api-key" &&
      !hasKey("GEMINI_API_KEY") &&
      inOwnStore(host, "the key that Gemini CLI saved itself", "Set GEMINI_API_KEY.")),
  };
}

export function footprint(host: Host): Footprint {
  const folder = userFolder(host);
  const envFiles = sharedEnvFiles(host, /^(GEMINI|GOOGLE|CODE_ASSIST)_/);
  const saved = [join(folder, ".env"), ...envFiles.map(({ path }) => path)].map((path) =>
    variablesIn(host, path),
  );
  const get: Get = (name) => [host.env, ...saved].map((each) => each[name]).find(Boolean);
  const isInProject = (name: string) =>
    host.ancestors
      .flatMap((each) => pathsIn(each, ".env .gemini/.env"))
      .some((path) => variablesIn(host, path)[name]);
  const policies = ["policyPaths", "adminPolicyPaths"]
    .flatMap((name) => strings(setting(host, folder, [name])))
    .map((path) => pathFromSettings(host, path));
  const contextNames = ["GEMINI.md", ...strings(setting(host, folder, ["context", "fileName"]))];
  const extensions = extensionFolders(host);
  const hookFiles = [
    ...settingsLayers(host, { withProject: false }),
    ...extensions.map((each) => join(each, "hooks", "hooks.json")),
  ];
  const guardsIn = (path: string) =>
    hookCommands(readSettings(host, path)?.hooks, "BeforeAgent BeforeModel");
  return {
    ...provider(host, get, isInProject),
    variables: ["GEMINI_*", "GOOGLE_*", "CODE_ASSIST_*"],
    folders: [folder],
    settings: [
      ...pathsIn(
        folder,
        `settings.json trustedFolders.json trusted_hooks.json google_accounts.json installation_id
        .env policies hooks commands skills agents extensions`,
      ),
      ...contextNames.map((name) => join(folder, name)),
      ...instructionsAbove(host, contextNames),
      ...[...envFiles, ...policies, ...extensions, join(host.home, ".agents")],
      ...[
        host.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH,
        host.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH,
        host.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH,
      ].flatMap((path) => path || []),
    ],
    signIn: [join(folder, "oauth_creds.json")],
    guards: hookFiles.flatMap(guardsIn),
    projectGuards: guardsIn(join(host.cwd, ".gemini", "settings.json")),
    sharedHistory: pathsIn(folder, "tmp/"),
    // The second would only tell the account's address, and serves much else that the token opens.
    unneededHosts: ["play.googleapis.com", "www.googleapis.com"],
  };
}
