import { findFlag, type Host, type Settings, type SettingsFile } from "@anyagent/core/adapter";
import { permissionsFile, settingsFolder } from "./settings.js";

export function settingsFiles(settings: Settings, host: Host): SettingsFile[] {
  const config = findFlag(settings, "--config") ? [] : [`${settingsFolder(host)}/config.yaml`];
  return [...config, permissionsFile(host)].map((path) => ({ path, takes: ["BOM"] }));
}
