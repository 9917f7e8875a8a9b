export { type AgentModelOptions, agentModel } from "./agent-model.js";
export type { AgentDataParts, AgentUIMessage } from "./ui/data-parts.js";
export { toUIMessageStream, type UIMessageStreamOptions } from "./ui/message-stream.js";
