import type { Host, Settings, SettingsFile } from "@anyagent/core/adapter";
import { settingsFile } from "./settings.js";

export const settingsFiles = (_settings: Settings, host: Host): SettingsFile[] => [
  { path: settingsFile("CLINE_GLOBAL_SETTINGS_PATH", host) },
  { path: settingsFile("CLINE_MCP_SETTINGS_PATH", host) },
];
