import type { Host, Prompt, Settings } from "@anyagent/core/adapter";
import { footprint } from "./footprint.js";
import { firstFile, guardPlugin, hookDirs, pluginDirs, usersPlugin } from "./guards.js";

/** Beside `--acp`, Cline takes its other flags too, and ignores them. */
const acpFlags = ["--auto-approve", "--thinking", "--plan"];

const onLoopback = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])([:/]|$)/i;

export function refuse(_prompt: Prompt, settings: Settings, host: Host): string | undefined {
  const { flags, readOnly, trustProject, onlyMcpTools, approvals } = settings;
  const ignored = flags.find(({ name }) => !acpFlags.includes(name));
  if (ignored)
    return `it ignores ${ignored.name} under ACP (extraArgs accepts: ${acpFlags.join(", ")})`;
  const localModel =
    settings.sandboxed &&
    host.platform === "darwin" &&
    footprint(host).providers?.find((url) => onLoopback.test(url));
  if (localModel)
    return `it would dial ${localModel} past the proxy, which on macOS is a sandbox's only way to a model. Use a remote provider or another agent, or run it on Linux.`;
  const code = (readOnly || !trustProject) && firstFile([...hookDirs, ...pluginDirs], host);
  if (code)
    return `it would run ${code}, and no switch stops that under ${readOnly ? "readOnly" : "trustProject: false"}.`;
  const guard = settings.sandboxed && guardPlugin(host);
  if (guard)
    return `should the plugin ${guard} fail in a sandbox, Cline would run each call unguarded and say nothing. Make that guard a PreToolUse hook, or turn the plugin off.`;
  const plugin =
    ((approvals || onlyMcpTools) && firstFile(pluginDirs, host)) ||
    (approvals && usersPlugin(host));
  return plugin
    ? `the plugin ${plugin} could approve calls itself, and no switch stops it.`
    : undefined;
}
