import { join } from "node:path";
import { type Host, isRecord, parseJson } from "@anyagent/core";

/** Each of Cline's settings files, by the variable that moves it. */
const names = {
  CLINE_PROVIDER_SETTINGS_PATH: "providers.json",
  CLINE_GLOBAL_SETTINGS_PATH: "global-settings.json",
  CLINE_MCP_SETTINGS_PATH: "cline_mcp_settings.json",
};

export const fields = (value: unknown) => (isRecord(value) ? value : {});

export const nonBlank = (value: unknown) =>
  (typeof value === "string" && value.trim()) || undefined;

export function dataFolder({ env, home }: Host): string {
  return (
    nonBlank(env.CLINE_DATA_DIR) ?? join(nonBlank(env.CLINE_DIR) ?? join(home, ".cline"), "data")
  );
}

export function readSettings(variable: keyof typeof names, host: Host) {
  const path = nonBlank(host.env[variable]) ?? join(dataFolder(host), "settings", names[variable]);
  return fields(parseJson(host.readText(path)));
}
