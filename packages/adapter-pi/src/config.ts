import { join } from "node:path";
import { type Host, isRecord, parseJson } from "@anyagent/core";

export const agentDir = (host: Host) =>
  host.env.PI_CODING_AGENT_DIR ?? join(host.home, ".pi", "agent");

/** The user's copy of one of Pi's files, then the project's. */
export function configFiles(host: Host, name: string): string[] {
  return [join(agentDir(host), name), join(host.cwd, ".pi", name)];
}

export function configValue(host: Host, file: string, key: string): unknown {
  const config = parseJson(host.readText(file));
  return isRecord(config) ? config[key] : undefined;
}

/** Pi's usual tools, less any that a `defaultTools` setting takes away. */
export function usualTools(host: Host): string[] {
  const lists = configFiles(host, "settings.json")
    .map((file) => configValue(host, file, "defaultTools"))
    .filter(Array.isArray);
  const keeps = (list: unknown[], tool: string) =>
    list.length > 0 && list.every((entry) => /^[+-]/.test(String(entry)))
      ? !list.includes(`-${tool}`)
      : list.includes(tool);
  return ["read", "bash", "edit", "write"].filter((tool) =>
    lists.every((list) => keeps(list, tool)),
  );
}
