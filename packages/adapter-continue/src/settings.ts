import { type Host, readSettings } from "@anyagent/core/adapter";

/** The folder of the user's settings and sessions. */
export const settingsFolder = (host: Host) =>
  host.env.CONTINUE_GLOBAL_DIR || `${host.home}/.continue`;

export const permissionsFile = (host: Host) => `${settingsFolder(host)}/permissions.yaml`;

/** The tools that `cn -p` withholds by default. */
const editingTools = ["Write", "Edit", "MultiEdit"];

function covers(rule: unknown, tool: string): boolean {
  const [name = ""] = String(rule).split("(");
  const pattern = name.trim().replace(/\W/g, (sign) => (sign === "*" ? ".*" : "."));
  return new RegExp(`^${pattern}$`).test(tool);
}

/** The editing tools that no `ask` or `exclude` rule of the user's may cover. */
export function unguardedTools(host: Host): string[] {
  const { ask, exclude } = readSettings(host, permissionsFile(host)) ?? {};
  const rules = [ask ?? [], exclude ?? []].flat();
  return editingTools.filter((tool) => !rules.some((rule) => covers(rule, tool)));
}
