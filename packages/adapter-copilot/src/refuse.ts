import type { Host, Prompt, Settings } from "@anyagent/core/adapter";
import { valueFlags } from "./launch.js";
import { checkSettingsFiles } from "./settings.js";

/** The server takes the CLI's other flags too, `--deny-tool` among them, and ignores them. */
const serverFlags = ["--no-auto-update", ...valueFlags];

export function refuse(_prompt: Prompt, settings: Settings, host: Host): string | undefined {
  checkSettingsFiles(settings, host);
  const ignored = settings.flags.find(({ name }) => !serverFlags.includes(name))?.name;
  return ignored && `its server ignores ${ignored} (extraArgs accepts: ${serverFlags.join(", ")})`;
}
