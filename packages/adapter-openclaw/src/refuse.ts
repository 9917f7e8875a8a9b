import type { Host, Prompt, Settings } from "@anyagent/core/adapter";
import { userConfig } from "./settings.js";

const pluginFolder = ".openclaw/extensions";

/** A runtime such as `claude-cli` hands the turn to another program, with its own tools and hooks. */
function cliRuntime({ model = "" }: Settings, host: Host): string | undefined {
  const path = userConfig(host);
  const config = (path && host.readText(path)) ?? "";
  return /\b(claude|codex|gemini)-cli\b/.exec(`${model}\n${config}`)?.[0];
}

export function refuse(_prompt: Prompt, settings: Settings, host: Host): string | undefined {
  const { readOnly, access } = settings;
  const runtime = access !== "full" && cliRuntime(settings, host);
  if (runtime) {
    return `the model or openclaw.json names the runtime ${runtime}, whose own tools and hooks cannot be restricted from here. Use that agent's adapter.`;
  }
  const [plugin] = readOnly ? host.list(pluginFolder) : [];
  if (!plugin) return undefined;
  return `OpenClaw runs ${pluginFolder}/${plugin} if the user's config enables its id, which readOnly forbids.`;
}
