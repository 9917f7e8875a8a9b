export { serveTools, type ToolServer } from "./serve.js";
export { type PreparedTool, prepareTools, type Tool, type ToolOutcome, tool } from "./tool.js";
