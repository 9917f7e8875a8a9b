import { join } from "node:path";
import type { Host, Settings, SettingsFile } from "@anyagent/core/adapter";
import { rulesFile } from "./guards.js";
import { configFolder, hookFilesIn } from "./settings.js";

export function settingsFiles({ readOnly, trustProject }: Settings, host: Host): SettingsFile[] {
  const roots = [host.home, ...(trustProject && !readOnly ? [host.cwd] : [])];
  return [
    { path: join(configFolder(host), "config.yaml") },
    { path: rulesFile(host), takes: ["BOM"] },
    ...roots.flatMap((root) => hookFilesIn(root, host)).map((path) => ({ path })),
  ];
}
