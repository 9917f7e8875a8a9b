import type { Host, Settings, SettingsFile } from "@anyagent/core/adapter";
import { extensionFiles } from "./guards.js";
import { defaultsFile, projectSettingsFile, userFile } from "./settings.js";

/** The administrator's `settings.json` is not among them, since the CLI gets our copy of that. */
export function settingsFiles({ access, trustProject }: Settings, host: Host): SettingsFile[] {
  const paths = [
    defaultsFile(host),
    userFile(host),
    ...(trustProject ? [projectSettingsFile(host)] : []),
  ];
  return [
    ...paths.map((path): SettingsFile => ({ path, takes: ["BOM", "comments"] })),
    ...(access === "full" ? extensionFiles(host) : []).map((path) => ({ path })),
  ];
}
