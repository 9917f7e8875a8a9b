import type { McpServer, Settings } from "@anyagent/core";
import { readTools } from "./tools.js";

/** The title of the dialog through which the extension asks about a call. */
export const questionTitle = "anyagent:permission";

// Pi's default of 60 s would cut off a tool that does real work.
const mcpTimeoutSeconds = 3600;

/** Pi expands `$NAME` in these values, and runs one that starts with `!` as a command. */
function literal(values: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, value.replace(/[$!]/g, "$$$&")]),
  );
}

function serverConfig(server: McpServer) {
  const values =
    "url" in server ? { headers: literal(server.headers) } : { env: literal(server.env) };
  return { ...server, ...values, exposure: "direct", timeout: mcpTimeoutSeconds };
}

// The dialog's answer is "" to allow, else the reason. No answer at all is a refusal too.
const askBeforeEachChange = `
  pi.on("tool_call", async ({ toolCallId, toolName, input: args }, { ui }) => {
    if (${JSON.stringify(readTools)}.includes(toolName)) return;
    const reason = await ui.input("${questionTitle}", JSON.stringify({ toolCallId, toolName, args }));
    if (reason !== "") return { block: true, reason };
  });`;

/** Pi has no flag for MCP servers or approvals, but an extension can add both for one process. */
export function extensionSource({ mcp, approvals }: Settings): string | undefined {
  const statements = Object.entries(mcp).map(
    ([name, server]) =>
      `pi.registerMcpServer(${JSON.stringify(name)}, ${JSON.stringify(serverConfig(server))});`,
  );
  if (approvals) statements.push(askBeforeEachChange);
  if (statements.length === 0) return undefined;
  return `export default (pi) => {\n${statements.join("\n")}\n};\n`;
}
