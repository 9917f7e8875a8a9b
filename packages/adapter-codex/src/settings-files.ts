import { join } from "node:path";
import type { Host, Settings, SettingsFile } from "@anyagent/core/adapter";
import { projectConfigFolders, userConfigFolders } from "./settings.js";

/** Codex stops at a broken `config.toml` by itself, but goes on without the hooks that it cannot read. */
export function settingsFiles({ readOnly, trustProject }: Settings, host: Host): SettingsFile[] {
  const projects = trustProject && !readOnly ? projectConfigFolders(host) : [];
  return [...userConfigFolders(host), ...projects].map((folder) => ({
    path: join(folder, "hooks.json"),
  }));
}
