import { join } from "node:path";
import {
  type Footprint,
  type Host,
  pathsIn,
  providerUrls,
  providerVariables,
  valueAt,
} from "@anyagent/core/adapter";
import {
  account,
  clineFolder,
  dataFolder,
  sessionsFolder,
  settingsFile,
  userSettings,
} from "./settings.js";

export function footprint(host: Host): Footprint {
  const { provider } = account(host);
  const saved = userSettings("CLINE_PROVIDER_SETTINGS_PATH", host);
  const url = valueAt(saved, "providers", provider, "settings", "baseUrl");
  const id = provider.replace(/-native$/, "");
  return {
    variables: ["CLINE_*", ...providerVariables([id])],
    folders: [clineFolder(host), dataFolder(host), sessionsFolder(host)],
    settings: [
      settingsFile("CLINE_GLOBAL_SETTINGS_PATH", host),
      settingsFile("CLINE_MCP_SETTINGS_PATH", host),
      ...pathsIn(clineFolder(host), "rules hooks plugins skills workflows agents"),
      ...pathsIn(join(host.home, "Documents", "Cline"), "Rules Hooks Plugins Workflows"),
      join(host.home, ".agents"),
    ],
    signIn: [settingsFile("CLINE_PROVIDER_SETTINGS_PATH", host)],
    sharedHistory: [`${sessionsFolder(host)}/`, join(dataFolder(host), "db/")],
    // It saves a session's whole path, which must still be good in the next run.
    historyVariables: { CLINE_SESSION_DATA_DIR: sessionsFolder(host) },
    providers: providerUrls(id, url ?? (id.startsWith("cline") ? "https://api.cline.bot" : "")),
    unneededHosts: ["models.dev", "data.cline.bot", "otel.cline.bot"],
  };
}
