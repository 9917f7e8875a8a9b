import type { IncomingMessage, ServerResponse } from "node:http";
import type { PreparedTool } from "./tool.js";

/** Loads the MCP SDK, and gives a handler for requests that have already been let in. */
export async function mcpHandler(tools: PreparedTool[]) {
  const [{ Server }, { StreamableHTTPServerTransport }, messages] = await Promise.all([
    import("@modelcontextprotocol/sdk/server/index.js"),
    import("@modelcontextprotocol/sdk/server/streamableHttp.js"),
    import("@modelcontextprotocol/sdk/types.js"),
  ]);
  const listed = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));

  // A server for each request keeps no state, so any number of runs can share one address.
  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const server = new Server(
      { name: "anyagent-tools", version: "1.0.0" },
      { capabilities: { tools: {} } },
    );
    server.setRequestHandler(messages.ListToolsRequestSchema, () => ({ tools: listed }));
    server.setRequestHandler(messages.CallToolRequestSchema, async ({ params }, { signal }) => {
      const called = tools.find(({ name }) => name === params.name);
      const { output, isError } = (await called?.call(params.arguments ?? {}, signal)) ?? {
        output: `There is no tool "${params.name}".`,
        isError: true,
      };
      return { content: [{ type: "text", text: output }], isError };
    });
    // Closing the server aborts the call of an agent that has gone.
    response.once("close", () => void server.close());
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  };
}
