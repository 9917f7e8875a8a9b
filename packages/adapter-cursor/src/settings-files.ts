import { join } from "node:path";
import type { Host, Settings, SettingsFile } from "@anyagent/core/adapter";
import { configFiles, configFolders, projectCode } from "./launch.js";

/** Which variants Cursor reads is unknown, so only a file that is broken in all of them is refused. */
export function settingsFiles(_settings: Settings, host: Host): SettingsFile[] {
  const users = configFolders(host).flatMap((folder) =>
    configFiles.map((name) => join(folder, name)),
  );
  return [...users, ...projectCode].map((path) => ({
    path,
    takes: ["BOM", "UTF-16LE", "comments", "trailing commas"],
  }));
}
