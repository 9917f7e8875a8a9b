import { join } from "node:path";
import {
  enterpriseUrls,
  type Footprint,
  fieldsOf,
  type Host,
  pathsIn,
  providerUrls,
  readSettings,
  unsupported,
  words,
  xdgFolder,
} from "@anyagent/core/adapter";
import { copilotHome, customProvider } from "./settings.js";

/** Where Copilot unpacks its own code. Without it, each start would do that again. */
function codeCache(host: Host): string {
  const onMac = host.platform === "darwin" && join(host.home, "Library", "Caches", "copilot");
  const { COPILOT_PKG_CACHE_HOME, COPILOT_CACHE_HOME } = host.env;
  return (
    COPILOT_PKG_CACHE_HOME || COPILOT_CACHE_HOME || onMac || xdgFolder(host, "CACHE", "copilot")
  );
}

const tokenVariables = words("COPILOT_GITHUB_TOKEN GH_TOKEN GITHUB_TOKEN");

function account(host: Host): Pick<Footprint, "variables" | "providers" | "keyHelpers"> {
  const { env } = host;
  const custom = customProvider(env);
  if (custom?.baseUrl)
    return {
      providers: [custom.baseUrl],
      keyHelpers: custom.apiKeyCommand ? [custom.apiKeyCommand] : [],
    };
  const saved = readSettings(host, join(copilotHome(host), "config.json")) ?? {};
  const user = saved.lastLoggedInUser ?? saved.last_logged_in_user;
  const tokens = [saved.authTokens, saved.copilotTokens, saved.copilot_tokens];
  const hasToken =
    tokenVariables.some((name) => env[name]) ||
    tokens.some((each) => Object.keys(fieldsOf(each)).length > 0);
  if (user && !hasToken) {
    throw unsupported(
      "Copilot keeps its sign-in in the keyring, which a sandbox cannot reach. Set COPILOT_GITHUB_TOKEN.",
    );
  }
  const enterprise = enterpriseUrls(env.COPILOT_GH_HOST || env.GH_HOST || fieldsOf(user).host);
  return {
    variables: [...tokenVariables, "GH_HOST"],
    providers: [
      ...providerUrls("github-copilot", env.COPILOT_API_URL),
      ...(enterprise.length > 0 ? enterprise : ["https://api.github.com"]),
    ],
  };
}

export function footprint(host: Host): Footprint {
  const folder = copilotHome(host);
  const { variables = [], ...rest } = account(host);
  const inside = (path: string) => host.list(path).map((name) => join(path, name));
  return {
    ...rest,
    variables: ["COPILOT_*", ...variables],
    folders: [folder, codeCache(host)],
    settings: [
      ...pathsIn(
        folder,
        `config.json settings.json mcp-config.json lsp-config.json permissions-config.json
        copilot-instructions.md instructions hooks skills agents extensions installed-plugins`,
      ),
      join(host.home, ".agents"),
      ...inside(join(codeCache(host), "pkg")).flatMap(inside),
    ],
    sharedHistory: pathsIn(folder, "session-state/"),
  };
}
