export { type AcpAgent, acp } from "./any-agent.js";
export type { AcpDialect, AcpError, AcpSession, AcpToolCall } from "./dialect.js";
export { acpModels } from "./probes.js";
export { acpProtocol } from "./protocol.js";
export { acpTokens } from "./usage.js";
