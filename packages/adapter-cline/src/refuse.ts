import { join } from "node:path";
import type { Host, Prompt, Settings } from "@anyagent/core/adapter";
import { projectRoots } from "./settings.js";

/** Beside `--acp`, Cline takes its other flags too, and ignores them. */
const acpFlags = ["--auto-approve", "--thinking", "--plan"];

const pluginDirs = [".cline/plugins"];
const hookDirs = [".cline/hooks", ".clinerules/hooks"];

function firstFile(dirs: string[], host: Host): string | undefined {
  return projectRoots(host)
    .flatMap((root) => dirs.map((dir) => join(root, dir)))
    .flatMap((dir) => host.list(dir).map((name) => join(dir, name)))[0];
}

export function refuse(_prompt: Prompt, settings: Settings, host: Host): string | undefined {
  const { flags, readOnly, onlyMcpTools, approvals } = settings;
  const ignored = flags.find(({ name }) => !acpFlags.includes(name));
  if (ignored)
    return `it ignores ${ignored.name} under ACP (extraArgs accepts: ${acpFlags.join(", ")})`;
  const code = readOnly && firstFile([...hookDirs, ...pluginDirs], host);
  if (code) return `it would run ${code}, and no switch stops that under readOnly.`;
  const plugin = (approvals || onlyMcpTools) && firstFile(pluginDirs, host);
  return plugin
    ? `the plugin ${plugin} could approve calls itself, and no switch stops it.`
    : undefined;
}
