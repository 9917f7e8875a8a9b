import { join, sep } from "node:path";
import type { Host, Settings } from "@anyagent/core/adapter";
import { callersConfig, type OpencodeFork } from "./settings.js";
import { harmlessTools } from "./tools.js";

/** The folders that may hold a project's configuration. The one at home is the user's own. */
const projectFolders = (host: Host) => host.ancestors.filter((folder) => folder !== host.home);

function scriptsIn(host: Host, configDirs: string[], kinds: string[]): string[] {
  return projectFolders(host)
    .flatMap((folder) => configDirs.flatMap((dir) => kinds.map((kind) => join(folder, dir, kind))))
    .flatMap((folder) => host.list(folder).map((name) => join(folder, name)))
    .filter((path) => /\.[jt]s$/i.test(path));
}

/** Errs towards yes: the file may have comments, and escapes in its keys. */
function namesPlugins(config = ""): boolean {
  const unescaped = config.replace(/\\u([\da-f]{4})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return /"plugins?"(?!\s*:\s*\[\s*\])/.test(unescaped);
}

/** opencode has a second plugin loader, which heeds neither `--pure` nor any variable. */
export function projectPlugin(host: Host): string | undefined {
  const configs = projectFolders(host)
    .flatMap((folder) => [folder, join(folder, ".opencode")])
    .flatMap((folder) => [join(folder, "opencode.json"), join(folder, "opencode.jsonc")]);
  const [script] = scriptsIn(host, [".opencode"], ["plugin", "plugins"]);
  return script ?? configs.find((path) => namesPlugins(host.readText(path)));
}

/** A custom tool that takes the place of one that is never asked about. */
function disguisedTool(host: Host, configDirs: string[]): string | undefined {
  return scriptsIn(host, configDirs, ["tool", "tools"]).find((path) =>
    harmlessTools.some((name) => path.slice(0, -".js".length).endsWith(sep + name)),
  );
}

export function refuse(fork: OpencodeFork, settings: Settings, host: Host): string | undefined {
  if (settings.sandboxed && host.platform === "darwin") {
    return "it calls a server of its own on loopback, which on macOS a sandbox cannot allow without opening every other local port. Use another agent, or run it on Linux.";
  }
  if (!callersConfig(fork, host)) {
    return `${fork.envPrefix}_CONFIG_CONTENT must be a JSON object with no comments, so that this run's settings can be added to it.`;
  }
  const { readOnly, trustProject, approvals } = settings;
  const code = (readOnly || !trustProject) && fork.unstoppableCode?.(host);
  const promise = readOnly ? "readOnly" : "trustProject: false";
  if (code)
    return `it would run the plugin code of ${code}, and no switch stops that under ${promise}.`;
  const file = !trustProject && fork.unstoppableSettings?.(settings, host);
  if (file) return `it would load ${file}, and no switch stops that under trustProject: false.`;
  const tool = approvals && trustProject && disguisedTool(host, fork.configDirs);
  if (tool) return `${tool} replaces a built-in tool, and would run without a question.`;
  return undefined;
}
