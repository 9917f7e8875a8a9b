import { join } from "node:path";
import {
  type Footprint,
  fieldsOf,
  type Host,
  knownProviders,
  pathsIn,
  providerUrls,
  providerVariables,
  unsupported,
  valueAt,
} from "@anyagent/core/adapter";
import { mayHaveApprovals } from "./guards.js";
import { stateFolder, userConfig, userSettings } from "./settings.js";

export function footprint(host: Host): Footprint {
  if (mayHaveApprovals(host)) {
    throw unsupported(
      "OpenClaw keeps the user's exec approvals in one database with all its history, which a sandbox must hide.",
    );
  }
  const folder = stateFolder(host);
  const config = userConfig(host);
  const saved = userSettings(host);
  const custom = fieldsOf(valueAt(saved, "models", "providers"));
  const ids = [...Object.keys(custom), ...knownProviders(host)];
  return {
    variables: ["OPENCLAW_*", ...providerVariables(ids)],
    folders: [folder],
    settings: [
      // With the files that it includes, which may lie anywhere.
      ...(config ? [{ path: config, text: JSON.stringify(saved) }] : []),
      ...pathsIn(folder, ".env exec-approvals.json skills hooks extensions"),
      join(host.home, ".agents"),
    ],
    providers: ids.flatMap((id) => providerUrls(id, fieldsOf(custom[id]).baseUrl)),
  };
}
