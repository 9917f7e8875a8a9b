import { join } from "node:path";
import {
  fieldsOf,
  type Host,
  orUndefined,
  parseJson,
  probeError,
  type Settings,
  stringOf,
  unsupported,
  valueAt,
} from "@anyagent/core/adapter";
import { noRespawn } from "./probes.js";
import { stateFolder, userSettings } from "./settings.js";

type Config = Record<string, unknown>;

/** The agent entry that `agent exec` runs as. */
function agentId(config: Config): string {
  const entries = fieldsOf(valueAt(config, "agents", "entries"));
  const ids = Object.keys(entries);
  const named = stringOf(valueAt(config, "agents", "defaults", "systemAgent", "agentId"));
  return named ?? ids.find((id) => valueAt(entries, id, "default")) ?? ids[0] ?? "main";
}

/** A setting under `tools`. The agent's own comes before the general one. */
const toolSetting = (config: Config, ...path: string[]) =>
  valueAt(config, "agents", "entries", agentId(config), "tools", ...path) ??
  valueAt(config, "tools", ...path);

const allowList = (config: Config) =>
  [valueAt(config, "tools", "allow") ?? []].flat().map((entry) => String(entry).trim());

/** Whether the user's `tools.allow` leaves this tool, which belongs to these groups. */
function isAllowed(config: Config, tool: string, groups: string[]): boolean {
  const allow = allowList(config);
  if (allow.length === 0) return true;
  return allow.some((entry) => {
    const pattern = entry.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*");
    return groups.includes(entry) || new RegExp(`^${pattern}$`, "i").test(tool);
  });
}

export const readingTools = (config: Config) =>
  ["read", "ls"].filter((tool) => isAllowed(config, tool, ["group:fs"]));

/** The setting that takes away the tools for which the run was started, if one does. */
export function missingTools(config: Config, { access, readOnly, mcp }: Settings) {
  const profile = toolSetting(config, "profile");
  const isWidened = access === "full" && toolSetting(config, "alsoAllow") !== undefined;
  const isTooNarrow = profile === "minimal" || (profile === "messaging" && access !== "mcp-only");
  if (isTooNarrow && !isWidened) {
    return `tools.profile is "${profile}" in openclaw.json, which lacks the tools for this run. Set it to "coding".`;
  }
  // Only a restricted run replaces the user's list, and so cannot keep to a part of a server.
  const allowsPart = (name: string) =>
    access === "full" && allowList(config).some((entry) => entry.startsWith(`${name}__`));
  const server = Object.keys(mcp).find(
    (name) =>
      !allowsPart(name) && !isAllowed(config, `${name}__*`, ["bundle-mcp", "group:plugins"]),
  );
  const missing =
    readOnly && !readingTools(config).includes("read") ? "read" : server && `${server}__*`;
  return missing && `tools.allow in openclaw.json leaves out "${missing}", which this run needs.`;
}

/** `agent exec` sets `tools.exec.mode` to `full` unless the user has set it, and that outranks these. */
export function skippedExecSetting(config: Config): string | undefined {
  const { mode, security = "full", ask = "off" } = fieldsOf(valueAt(config, "tools", "exec"));
  if (mode !== undefined || (security === "full" && ask === "off")) return undefined;
  const setting = security === "full" ? "ask" : "security";
  return `its one-shot mode ignores tools.exec.${setting} in openclaw.json, and would run every command. Use tools.exec.mode there instead.`;
}

/** The user's `tools.exec.mode`, if it holds any command back. */
export function execLimit(host: Host): string | undefined {
  const mode = stringOf(toolSetting(userSettings(host), "exec", "mode"));
  return mode === "full" ? undefined : mode;
}

const limitingPolicy = /"(security|ask)":\s*"(deny|allowlist|on-miss|always)"/;

/** Asking OpenClaw takes seconds. Its database holds the approvals as plain JSON. */
export function mayHaveApprovals(host: Host): boolean {
  const database = join(stateFolder(host), "state", "openclaw.sqlite");
  return [database, `${database}-wal`]
    .filter((path) => host.exists(path))
    .map((path) => orUndefined(() => host.readText(path)))
    .some((text) => text === undefined || limitingPolicy.test(text));
}

async function compareApprovals(host: Host): Promise<void> {
  const result = await host.probe(["approvals", "get", "--json"], { env: noRespawn });
  const scopes = valueAt(parseJson(result.stdout), "effectivePolicy", "scopes");
  // The report may hold the token of the approvals socket, so none of it is passed on.
  if (!Array.isArray(scopes)) {
    throw probeError("OpenClaw did not show its exec approvals.", { ...result, stdout: "" });
  }
  const id = agentId(userSettings(host));
  const scope: unknown =
    scopes.filter((each) => valueAt(each, "agentId") === id).at(-1) ?? scopes[0];
  const isStricter = (field: string) =>
    valueAt(scope, field, "effective") !== valueAt(scope, field, "requested");
  if (!isStricter("security") && !isStricter("ask")) return;
  throw unsupported(
    `OpenClaw's one-shot mode ignores the user's exec approvals, which are stricter than openclaw.json. Set tools.exec.mode to "${valueAt(scope, "mode", "effective")}" there, or use readOnly.`,
  );
}

/** `agent exec` has a state folder of its own, so it never sees the user's exec approvals. */
export const checkApprovals = (host: Host) =>
  mayHaveApprovals(host) ? compareApprovals(host) : undefined;
