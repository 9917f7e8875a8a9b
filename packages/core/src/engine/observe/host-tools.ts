import type { McpServer } from "../../protocol/option-values.js";
import type { RunOptions } from "../../protocol/options.js";
import { mapValues } from "../../protocol/values.js";
import { randomId } from "../../system/node-modules.js";
import { channel, type HostToolCall } from "./channels.js";

/** Tells a server of host tools which run or session calls, and its name for the server: `ID:SERVER`. */
export const callerHeader = "anyagent-caller";

const headersOf = (server: McpServer) => ("url" in server && server.headers) || {};

/**
 * Any number of runs share a server of host tools, so each tells it who calls. The turns of a session
 * share one of these functions, since a changed header would restart the CLI.
 */
export function callerMark(): (options: RunOptions) => RunOptions {
  let id: string | undefined;
  function marked(server: McpServer, name: string): McpServer {
    if (!("url" in server && server.toolNames)) return server;
    id ??= randomId();
    return { ...server, headers: { ...server.headers, [callerHeader]: `${id}:${name}` } };
  }
  return (options) => (options.mcp ? { ...options, mcp: mapValues(options.mcp, marked) } : options);
}

/** The marks that a run's calls to host tools carry. */
export const callersIn = ({ mcp = {} }: RunOptions) =>
  Object.values(mcp).flatMap((server) => headersOf(server)[callerHeader] ?? []);

/** Runs a host tool's call, within whatever the subscribers put around it. */
export function observingCall<Outcome>(
  about: Omit<HostToolCall, "around">,
  work: () => Promise<Outcome>,
): Promise<Outcome> {
  let execute = work;
  channel("tool:call").publish({
    ...about,
    around(wrapper) {
      const inner = execute;
      execute = () => wrapper(inner);
    },
  });
  return execute();
}
