import { fileURLToPath } from "node:url";

export const mcpServerScript = fileURLToPath(new URL("../assets/mcp-server.mjs", import.meta.url));
