import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { callerHeader, observingCall, servedName, wellFormed } from "@anyagent/core/internal";
import { resultLimitHeader } from "@anyagent/core/protocol";
import type { PreparedTool, ToolOutcome } from "./tool.js";
import { sendResponse, toRequest } from "./web-http.js";

/** The characters of a result that an agent passes on whole, unless it names fewer. */
const longestOutput = 200_000;

/** An agent would cut a longer result without a word, and the model would take it for all of it. */
function withinLimit({ output, isError }: ToolOutcome, longest: number): ToolOutcome {
  if (output.length <= longest) return { output, isError };
  const [length, limit] = [output.length, longest].map((n) => n.toLocaleString("en-US"));
  const message = `The tool ran, but its result has ${length} characters, over the limit of ${limit}. Ask for less at a time.`;
  return { output: message, isError: true };
}

const sessionHeader = "mcp-session-id";

/** The calls under way. A cancellation comes in a request of its own, and names one of these. */
type RunningCalls = Set<{ session: string; id: unknown; cancel(): unknown }>;

function cancel(running: RunningCalls, session: string, id: unknown): void {
  const [call, namesake] = [...running].filter(
    (each) => each.session === session && each.id === id,
  );
  // Clients that keep no session cannot be told apart.
  if (!namesake) call?.cancel();
}

function listed({ name, description, inputSchema }: PreparedTool, served: string) {
  return {
    name: served,
    // The prompt and the instructions know it only by its own name.
    description: served === name ? description : `Also called ${name}. ${description}`,
    inputSchema: { ...inputSchema, type: "object" as const },
    // Without it Claude Code shows the model only the start of a long result.
    _meta: { "anthropic/maxResultSizeChars": longestOutput },
  };
}

/** Loads the MCP SDK, and gives a handler for requests that have already been let in. */
export async function mcpHandler(tools: PreparedTool[]) {
  const sdk = await import("@modelcontextprotocol/server");

  const running: RunningCalls = new Set();

  // Each request has a server of its own, so any number of runs can share one address.
  return async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    // Every client counts its requests from the same number, so each is given a name to repeat.
    const session = String(request.headers[sessionHeader] ?? "");
    const server = new sdk.Server(
      { name: "anyagent-tools", version: "1.0.0" },
      { capabilities: { tools: {} } },
    );
    server.setNotificationHandler("notifications/cancelled", ({ params }) =>
      cancel(running, session, params.requestId),
    );
    const caller = request.headers[callerHeader]?.toString();
    const knownAs = caller?.split(":")[1];
    const served = ({ name }: PreparedTool) => (knownAs ? servedName(knownAs, name) : name);
    server.setRequestHandler("tools/list", () => ({
      tools: tools.map((tool) => listed(tool, served(tool))),
    }));
    server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
      const { name, arguments: input = {} } = params;
      const called = tools.find((tool) => tool.name === name || served(tool) === name);
      const call = { session, id: mcpReq.id, cancel: () => server.close() };
      running.add(call);
      const outcome = called
        ? await observingCall({ caller, name: called.name, input }, () =>
            called.call(input, mcpReq.signal),
          )
        : { output: `There is no tool "${name}".`, isError: true };
      running.delete(call);
      const longest = Number(request.headers[resultLimitHeader]) || longestOutput;
      const { output, isError } = withinLimit(outcome, longest);
      return { content: [{ type: "text", text: wellFormed(output) }], isError };
    });
    // Closing the server aborts the call of an agent that has gone.
    response.once("close", () => void server.close());
    const transport = new sdk.WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: undefined,
    });
    let isGreeting = false;
    transport.onmessage = (message) => {
      isGreeting ||= sdk.isInitializeRequest(message);
    };
    await server.connect(transport);
    const reply = await transport.handleRequest(toRequest(request));
    if (isGreeting) response.setHeader(sessionHeader, randomUUID());
    await sendResponse(reply, response);
  };
}
