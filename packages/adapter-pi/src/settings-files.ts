import { join } from "node:path";
import type { Host, Settings, SettingsFile } from "@anyagent/core/adapter";
import { agentDir, configFiles } from "./settings.js";

export function settingsFiles({ readOnly, trustProject }: Settings, host: Host): SettingsFile[] {
  const paths = ["settings.json", ...(readOnly ? [] : ["mcp.json"])].flatMap((name) =>
    configFiles(host, name, trustProject && !readOnly),
  );
  return [
    ...paths.map((path): SettingsFile => ({ path, takes: ["BOM"] })),
    { path: join(agentDir(host), "models.json"), takes: ["BOM", "comments", "trailing commas"] },
  ];
}
