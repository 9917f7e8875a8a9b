import {
  type Host,
  type Invocation,
  type McpServer,
  mapValues,
  type Settings,
} from "@anyagent/core/adapter";
import { checkPermissions } from "./refuse.js";

export const modeFor = (asks: boolean) => (asks ? "approve" : "auto");

// goose saves a server's settings with the session, so no secret may stand in them. Each is given
// as the name of a variable of goose's own, or lies in a script that is gone after the run.

type Secrets = Record<string, string>;

const pairs = (record: Secrets) => Object.entries(record).map(([name, value]) => ({ name, value }));
const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

function withoutSecrets(name: string, given: McpServer, index: number, host: Host) {
  const secrets: Secrets = {};
  function reference(value: string): string {
    const variable = `ANYAGENT_MCP_${index}_${Object.keys(secrets).length}`;
    secrets[variable] = value;
    return `\${${variable}}`;
  }
  if ("url" in given) {
    const headers = pairs(mapValues(given.headers ?? {}, reference));
    return { secrets, server: { type: "http", name, url: reference(given.url), headers } };
  }
  const { command, args = [], env = {} } = given;
  if (host.platform === "win32" || Object.keys(env).length === 0) {
    return { secrets: env, server: { name, command, args, env: [] } };
  }
  const lines = pairs(env).map(({ name, value }) => `export ${quoted(`${name}=${value}`)}`);
  const script = host.tempFile(`server-${index}.sh`, [...lines, 'exec "$@"'].join("\n"));
  return {
    secrets,
    server: { name, command: "/bin/sh", args: [script, command, ...args], env: [] },
  };
}

/** The run's MCP servers, each with the variables that goose must have for it. */
export const serversOf = ({ mcp }: Settings, host: Host) =>
  Object.entries(mcp).map(([name, server], index) => withoutSecrets(name, server, index, host));

export function invocation(settings: Settings, host: Host): Invocation | Promise<Invocation> {
  const env = {
    ...Object.assign({}, ...serversOf(settings, host).map(({ secrets }) => secrets)),
    GOOSE_MODE: modeFor(settings.approvals),
    // A session's title would cost one more model request.
    GOOSE_DISABLE_SESSION_NAMING: "true",
    // A subagent in the background would outlive the turn. One in the foreground still works.
    GOOSE_MAX_BACKGROUND_TASKS: "0",
    // It answers a sign-in that no longer works by opening a browser. This program opens none.
    BROWSER: "true",
    ...(!settings.trustProject && { CONTEXT_FILE_NAMES: "[]" }),
  };
  if (settings.approvals) checkPermissions(host);
  return { args: ["acp"], env };
}
