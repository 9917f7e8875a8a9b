import { dirname, join } from "node:path";
import type { Host, Prompt, Settings } from "@anyagent/core";

/** Beside `--acp`, Cline takes its other flags too, and ignores them. */
const acpFlags = ["--auto-approve", "--thinking", "--plan"];

const pluginDirs = [".cline/plugins"];
const hookDirs = [".cline/hooks", ".clinerules/hooks"];

function repositories(dir: string, host: Host): string[] {
  const above = dirname(dir) === dir ? [] : repositories(dirname(dir), host);
  return host.exists(join(dir, ".git")) ? [dir, ...above] : above;
}

/** Cline looks in the root of the repository, or in `cwd` outside one. */
function firstFile(dirs: string[], host: Host): string | undefined {
  const cwd = host.realPath(host.cwd) ?? host.cwd;
  return [cwd, ...repositories(cwd, host)]
    .flatMap((root) => dirs.map((dir) => join(root, dir)))
    .flatMap((dir) => host.list(dir).map((name) => join(dir, name)))[0];
}

export function refuse(_prompt: Prompt, settings: Settings, host: Host): string | undefined {
  const { extraArgs, readOnly, onlyMcpTools, approvals } = settings;
  const ignored = extraArgs.find(
    (arg) => /^-/.test(arg) && !acpFlags.includes(arg.replace(/=.*/s, "")),
  );
  if (ignored) {
    return `it ignores ${ignored.replace(/=.*/s, "")} under ACP (extraArgs accepts: ${acpFlags.join(", ")})`;
  }
  const code = readOnly && firstFile([...hookDirs, ...pluginDirs], host);
  if (code) return `it would run ${code}, and no switch stops that under readOnly.`;
  const plugin = (approvals || onlyMcpTools) && firstFile(pluginDirs, host);
  return plugin
    ? `the plugin ${plugin} could approve calls itself, and no switch stops it.`
    : undefined;
}
