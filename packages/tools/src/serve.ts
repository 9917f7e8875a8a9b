import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { mcpHandler } from "./mcp.js";
import { type PreparedTool, prepareTools, type Tool } from "./tool.js";

/** A running MCP server. Pass it as it is in the `mcp` option. */
export interface ToolServer extends AsyncDisposable {
  /** The server's address on loopback. */
  url: string;
  /** Holds the token that every request needs. */
  headers: Record<string, string>;
  /** Lets a run know a tool by its own name, where the model is given a shorter one. */
  toolNames: string[];
  /** Stops listening, and aborts the calls that are under way. */
  close(): Promise<void>;
}

function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** The status that turns a request away, if one does. */
function refusal({ headers, url, method }: IncomingMessage, host: string, authorization: string) {
  // A web page can reach loopback too, directly or under a name that it has rebound.
  if (headers.host !== host || (headers.origin ?? `http://${host}`) !== `http://${host}`)
    return 403;
  if (url !== "/mcp") return 404;
  if (!isSame(headers.authorization ?? "", authorization)) return 401;
  return method === "POST" ? undefined : 405;
}

/** Serves tools on loopback, behind a random token. An idle server does not keep the host alive. */
export async function serveTools(tools: Record<string, Tool>): Promise<ToolServer> {
  return servePrepared(await prepareTools(tools));
}

export async function servePrepared(tools: PreparedTool[]): Promise<ToolServer> {
  const handle = await mcpHandler(tools);
  const authorization = `Bearer ${randomBytes(32).toString("hex")}`;
  const server = createServer().on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  server.unref().on("request", (request, response) => {
    const status = refusal(request, host, authorization);
    if (status) response.writeHead(status).end();
    else handle(request, response).catch(() => response.destroy());
  });
  const close = async () => {
    server.close().closeAllConnections();
  };
  return {
    url: `http://${host}/mcp`,
    headers: { Authorization: authorization },
    toolNames: tools.map(({ name }) => name),
    close,
    [Symbol.asyncDispose]: close,
  };
}
