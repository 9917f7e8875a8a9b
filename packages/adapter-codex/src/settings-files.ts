import { join } from "node:path";
import type { Host, Settings, SettingsFile } from "@anyagent/core/adapter";
import { codexHome, projectConfigFolders, userConfigFolders } from "./settings.js";

/** A project's `config.toml` is left to Codex, which stops at a broken one if it trusts the project. */
export function settingsFiles({ readOnly, trustProject }: Settings, host: Host): SettingsFile[] {
  const projects = trustProject && !readOnly ? projectConfigFolders(host) : [];
  const hooks = [...userConfigFolders(host), ...projects].map((folder) => ({
    path: join(folder, "hooks.json"),
  }));
  return [{ path: join(codexHome(host), "config.toml"), takes: ["BOM"] }, ...hooks];
}
