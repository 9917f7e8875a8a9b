import { fieldsOf, type Host } from "@anyagent/core/adapter";
import { parseDocument } from "yaml";

/** The folder of the user's settings and sessions. */
export const settingsFolder = (host: Host) =>
  host.env.CONTINUE_GLOBAL_DIR || `${host.home}/.continue`;

/** Whether an `ask` or `exclude` rule of the user's may cover some use of this tool. */
export function isGuarded(host: Host, tool: string): boolean {
  const file = parseDocument(host.readText(`${settingsFolder(host)}/permissions.yaml`) ?? "");
  if (file.errors.length > 0) return true;
  const { ask, exclude } = fieldsOf(file.toJS());
  return [ask ?? [], exclude ?? []].flat().some((rule) => {
    const [name = ""] = String(rule).split("(");
    const pattern = name.trim().replace(/\W/g, (sign) => (sign === "*" ? ".*" : "."));
    return new RegExp(`^${pattern}$`).test(tool);
  });
}
