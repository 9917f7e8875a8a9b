import { isAbsolute, join } from "node:path";
import { AnyAgentError, type Host, type Invocation, isRecord, type Settings } from "@anyagent/core";
import { harmlessTools } from "./tools.js";

export const modeFor = ({ approvals }: Settings) => (approvals ? "approve" : "auto");

/** A manifest can put hooks and servers anywhere in a plugin, so every plugin counts. */
function projectPlugin(host: Host): string | undefined {
  const folder = join(host.cwd, ".agents", "plugins");
  const plugins = host.list(folder).map((name) => join(folder, name));
  const code = plugins
    .flatMap((plugin) => [join(plugin, "hooks", "hooks.json"), join(plugin, ".mcp.json")])
    .find((path) => host.exists(path));
  return code ?? plugins.find((plugin) => host.list(plugin).length > 0);
}

export function refuse({ readOnly }: Settings, host: Host): string | undefined {
  const plugin = readOnly && projectPlugin(host);
  return plugin
    ? `it would load the project's plugin at ${plugin}, even under readOnly.`
    : undefined;
}

function configFolder({ env, home, platform }: Host): string {
  const absolute = (path = "") => (isAbsolute(path) ? path : undefined);
  const root = absolute(env.GOOSE_PATH_ROOT);
  if (root) return join(root, "config");
  if (platform !== "win32")
    return join(absolute(env.XDG_CONFIG_HOME) ?? join(home, ".config"), "goose");
  return join(env.APPDATA ?? join(home, "AppData", "Roaming"), "Block", "goose", "config");
}

/** goose never asks about a tool on the user's `always_allow` list, in any mode. */
async function checkPermissions(path: string, text: string): Promise<void> {
  const { parseDocument } = await import("yaml");
  const refusal = (why: string) =>
    new AnyAgentError(
      "UnsupportedCapability",
      `goose cannot honour "onPermission": ${path} ${why}`,
    );
  let rules: unknown;
  try {
    const document = parseDocument(text);
    if (document.errors[0]) throw document.errors[0];
    rules = document.toJS();
  } catch {
    throw refusal("is not valid YAML, so what it allows is unknown.");
  }
  const allowed = isRecord(rules) && isRecord(rules.user) ? rules.user.always_allow : [];
  const unasked = [allowed ?? []].flat().filter((tool) => !harmlessTools.includes(String(tool)));
  if (unasked.length === 0) return;
  throw refusal(`lets ${unasked.join(", ")} run unasked. Take each out of its always_allow list.`);
}

export function invocation(settings: Settings, host: Host): Invocation | Promise<Invocation> {
  // A session's title would cost one more model request.
  const env = { GOOSE_MODE: modeFor(settings), GOOSE_DISABLE_SESSION_NAMING: "true" };
  const start = { args: ["acp"], env };
  const path = join(configFolder(host), "permission.yaml");
  const permissions = settings.approvals && host.readText(path);
  return permissions ? checkPermissions(path, permissions).then(() => start) : start;
}
