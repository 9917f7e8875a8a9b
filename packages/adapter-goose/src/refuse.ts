import { join } from "node:path";
import {
  firstFileIn,
  type Host,
  type Prompt,
  type Settings,
  unsupported,
} from "@anyagent/core/adapter";
import { readRules, rulesFile } from "./guards.js";
import { harmlessTools } from "./tools.js";

/** A manifest can put hooks and servers anywhere in a plugin, so every plugin counts. */
function projectPlugin(host: Host): string | undefined {
  const folder = join(host.cwd, ".agents", "plugins");
  const plugins = host.list(folder).map((name) => join(folder, name));
  const code = plugins
    .flatMap((plugin) => [join(plugin, "hooks", "hooks.json"), join(plugin, ".mcp.json")])
    .find((path) => host.exists(path));
  return (
    code ?? plugins.find((plugin) => host.list(plugin).length > 0 && firstFileIn(host, [plugin]))
  );
}

export function refuse(
  _prompt: Prompt,
  { readOnly, trustProject }: Settings,
  host: Host,
): string | undefined {
  const plugin = (readOnly || !trustProject) && projectPlugin(host);
  return plugin
    ? `it would load the project's plugin at ${plugin}, even under ${readOnly ? "readOnly" : "trustProject: false"}.`
    : undefined;
}

/** goose never asks about a tool on the user's `always_allow` list, in any mode. */
export function checkPermissions(host: Host): void {
  const unasked = readRules(host).allowed.filter((tool) => !harmlessTools.includes(tool));
  if (unasked.length === 0) return;
  throw unsupported(
    `goose cannot honour "onPermission": ${rulesFile(host)} lets ${unasked.join(", ")} run unasked. Take each out of its always_allow list.`,
    { option: "onPermission" },
  );
}
