import { join } from "node:path";
import {
  type Footprint,
  fieldsOf,
  type Host,
  pathsIn,
  providersFootprint,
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
  const { provider: id, key, isSignedIn } = account(host);
  const saved = userSettings("CLINE_PROVIDER_SETTINGS_PATH", host);
  const { baseUrl: url, aws, gcp, region } = fieldsOf(valueAt(saved, "providers", id, "settings"));
  const env = {
    AWS_REGION: fieldsOf(aws).region ?? region,
    AWS_PROFILE: fieldsOf(aws).profile,
    GOOGLE_CLOUD_LOCATION: fieldsOf(gcp).region ?? region,
  };
  const hasKey = key !== undefined;
  const found = providersFootprint(host, [{ id, url, env, hasKey, isSignedIn, isDefault: true }]);
  return {
    ...found,
    variables: ["CLINE_*", ...found.variables],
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
    unneededHosts: ["models.dev", "data.cline.bot", "otel.cline.bot"],
  };
}
