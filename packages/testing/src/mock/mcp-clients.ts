import type { Host, McpServer } from "@anyagent/core";
import { servedName } from "@anyagent/core/internal";
import { contentText } from "@anyagent/core/protocol";
import type { Client } from "@modelcontextprotocol/client";

async function transportTo(server: McpServer, { cwd, env }: Host) {
  if ("url" in server) {
    const http = await import("@modelcontextprotocol/client");
    const requestInit = { headers: server.headers };
    return new http.StreamableHTTPClientTransport(new URL(server.url), { requestInit });
  }
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const merged = { ...env, ...server.env } as Record<string, string>;
  return new StdioClientTransport({ ...server, cwd, env: merged, stderr: "ignore" });
}

/** A run's MCP servers. None is started or reached until a step needs it. */
export class McpClients {
  readonly #clients = new Map<string, Promise<Client>>();

  constructor(
    private readonly servers: Record<string, McpServer>,
    private readonly host: Host,
  ) {}

  /** The first server that has this tool. */
  async offering(tool: string): Promise<string | undefined> {
    for (const server of Object.keys(this.servers)) {
      const { tools } = await (await this.#client(server)).listTools();
      if (tools.some(({ name }) => name === tool || name === servedName(server, tool)))
        return server;
    }
    return undefined;
  }

  async call(server: string, name: string, input: Record<string, unknown>, signal: AbortSignal) {
    const client = await this.#client(server);
    const result = await client.callTool({ name, arguments: input }, { signal });
    return { output: contentText(result.content), isError: result.isError === true };
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#clients.values()].map(async (each) => (await each).close()));
  }

  #client(name: string): Promise<Client> {
    const client = this.#clients.get(name) ?? this.#connect(name);
    this.#clients.set(name, client);
    return client;
  }

  async #connect(name: string): Promise<Client> {
    const server = this.servers[name];
    if (!server) throw new Error(`This run has no MCP server "${name}".`);
    const sdk = await import("@modelcontextprotocol/client");
    const client = new sdk.Client({ name: "anyagent-mock", version: "1.0.0" });
    await client.connect(await transportTo(server, this.host));
    return client;
  }
}
