import { firstFileIn, type Host, type Prompt, type Settings } from "@anyagent/core/adapter";
import { missingTools, skippedExecSetting } from "./guards.js";
import { userSettings } from "./settings.js";

const pluginFolder = ".openclaw/extensions";

/** A runtime such as `claude-cli` hands the turn to another program, with its own tools and hooks. */
function cliRuntime({ model = "" }: Settings, config: object): string | undefined {
  return /\b(claude|codex|gemini)-cli\b/.exec(`${model}\n${JSON.stringify(config)}`)?.[0];
}

export function refuse(_prompt: Prompt, settings: Settings, host: Host): string | undefined {
  if (settings.sandboxed && host.platform === "darwin") {
    return "it keeps its locks in /tmp whatever TMPDIR says, and on macOS a sandbox has no /tmp of its own. Use another agent, or run it on Linux.";
  }
  const { readOnly, trustProject, access } = settings;
  const config = userSettings(host);
  const obstacle =
    missingTools(config, settings) || (access === "full" && skippedExecSetting(config));
  if (obstacle) return obstacle;
  const runtime = (access !== "full" || !trustProject) && cliRuntime(settings, config);
  if (runtime) {
    return `the model or openclaw.json names the runtime ${runtime}, whose own tools and hooks cannot be restricted from here. Use that agent's adapter.`;
  }
  const names = readOnly || !trustProject ? host.list(pluginFolder) : [];
  const plugin = names.find((name) => firstFileIn(host, [`${pluginFolder}/${name}`]));
  if (!plugin) return undefined;
  return `OpenClaw runs ${pluginFolder}/${plugin} if the user's config enables its id, which ${readOnly ? "readOnly" : "trustProject: false"} forbids.`;
}
