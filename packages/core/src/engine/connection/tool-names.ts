import type { ToolCall } from "../../protocol/events.js";
import type { McpServer } from "../../protocol/option-values.js";
import { invalid } from "../../protocol/refusals.js";
import { digest } from "../../system/node-modules.js";

// Model APIs take 64 characters, and the longest that a CLI makes of a name is `mcp__SERVER__TOOL`.
// Some CLIs rename a tool whose name reaches that limit, and its calls would not be recognised.
const longestName = 63;
const hashLength = 8;

/** The name under which a server of host tools shows one: its own, unless a model could not take that. */
export function servedName(server: string, name: string): string {
  const room = longestName - `mcp__${server}__`.length;
  if (name.length <= room && /^[\w-]+$/.test(name)) return name;
  if (room < hashLength) {
    throw invalid(
      `The name of the MCP server "${server}" leaves no room for its tool "${name}" in the 64 characters that a model takes. Shorten it by ${hashLength - room}.`,
      { option: "mcp" },
    );
  }
  const hash = digest("sha256", name).slice(0, hashLength);
  return name.replace(/\W/g, "_").slice(0, room - hashLength) + hash;
}

const renamedIn = (mcp: Record<string, McpServer> = {}) =>
  Object.entries(mcp).flatMap(([server, given]) =>
    ("url" in given ? (given.toolNames ?? []) : [])
      .map((own) => ({ own, served: servedName(server, own) }))
      .filter(({ own, served }) => own !== served),
  );

/** Refuses a server whose tools' names cannot be made to fit. */
export const checkToolNames = (mcp?: Record<string, McpServer>) => void renamedIn(mcp);

/** Gives each call to a host tool that tool's own name back. */
export function ownNames(mcp?: Record<string, McpServer>) {
  const renamed = renamedIn(mcp);
  function restored(called: string): string {
    const tool = renamed.find(({ served }) => called.endsWith(served));
    return tool ? called.slice(0, -tool.served.length) + tool.own : called;
  }
  return <Call extends Partial<Pick<ToolCall, "name" | "nativeName">>>(call: Call): Call => ({
    ...call,
    ...(call.name && { name: restored(call.name) }),
    ...(call.nativeName && { nativeName: restored(call.nativeName) }),
  });
}
