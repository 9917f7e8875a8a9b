import { join } from "node:path";
import type { Host, Settings, SettingsFile } from "@anyagent/core/adapter";
import { claudeHome } from "./settings.js";

/** A read-only run gets the project's rules through us, so Claude need not be able to read those. */
export function settingsFiles(
  { access, readOnly, trustProject }: Settings,
  host: Host,
): SettingsFile[] {
  const projects = trustProject && !readOnly ? ["settings.json", "settings.local.json"] : [];
  const paths = [
    join(claudeHome(host), "settings.json"),
    ...projects.map((name) => join(".claude", name)),
  ];
  const servers = trustProject && access === "full" ? [".mcp.json"] : [];
  return [
    ...paths.map((path): SettingsFile => ({ path, takes: ["BOM", "UTF-16LE"] })),
    ...servers.map((path): SettingsFile => ({ path, takes: ["BOM"] })),
  ];
}
