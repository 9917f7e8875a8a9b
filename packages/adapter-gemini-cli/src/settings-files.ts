import { join } from "node:path";
import type { Host, Settings, SettingsFile } from "@anyagent/core/adapter";
import { policyFiles } from "./guards.js";
import { extensionFolders } from "./settings.js";

/** The CLI stops at a broken `settings.json` by itself, but skips a policy or an extension. */
export function settingsFiles(settings: Settings, host: Host): SettingsFile[] {
  const ofExtensions = extensionFolders(host).flatMap((folder) => [
    join(folder, "gemini-extension.json"),
    join(folder, "hooks", "hooks.json"),
  ]);
  // A supervised run gets the rules through us, so the CLI need not be able to read them.
  const policies = settings.supervised ? [] : Object.values(policyFiles(host, settings)).flat();
  return [...policies, ...ofExtensions].map((path) => ({ path }));
}
