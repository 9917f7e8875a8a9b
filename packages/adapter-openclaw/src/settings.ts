import { dirname, join, resolve } from "node:path";
import {
  expandHome,
  fieldsOf,
  type Host,
  isRecord,
  mapValues,
  mergeSettings,
  parseSettings,
} from "@anyagent/core/adapter";

const deepestInclude = 10;

const homeOf = ({ env, home }: Host) => expandHome(env.OPENCLAW_HOME || home, home);

export const stateFolder = (host: Host) =>
  expandHome(host.env.OPENCLAW_STATE_DIR || "~/.openclaw", homeOf(host));

/** The config file that OpenClaw would have read, if there is one. */
export function userConfig(host: Host): string | undefined {
  const named = host.env.OPENCLAW_CONFIG_PATH;
  const path = named ? expandHome(named, homeOf(host)) : join(stateFolder(host), "openclaw.json");
  return host.exists(path) ? resolve(host.cwd, path) : undefined;
}

/** OpenClaw itself fails on a file that is missing or included in a circle. */
function readIncluding(host: Host, path: string, depth: number): unknown {
  function resolveIncludes(value: unknown): unknown {
    if (!isRecord(value)) return value;
    const { $include = [], ...own } = value;
    const layers = [$include]
      .flat()
      .map((name) => readIncluding(host, resolve(dirname(path), String(name)), depth + 1));
    const hasOwnLayer = layers.length === 0 || Object.keys(own).length > 0;
    return [...layers, ...(hasOwnLayer ? [mapValues(own, resolveIncludes)] : [])].reduce(
      mergeSettings,
    );
  }
  return depth > deepestInclude
    ? {}
    : resolveIncludes(parseSettings("json5", host.readText(path), path) ?? {});
}

/** The user's config, with the files that it includes. */
export function userSettings(host: Host): Record<string, unknown> {
  const path = userConfig(host);
  return fieldsOf(path && readIncluding(host, path, 0));
}
