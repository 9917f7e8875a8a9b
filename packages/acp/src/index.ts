export { type AcpAgent, acp } from "./any-agent.js";
export type { AcpDialect, AcpError, AcpSession, AcpToolCall } from "./dialect.js";
export { acpModels, acpQuery, listSessions } from "./probes.js";
export { type AcpProtocol, acpProtocol, withoutPlainPrefix } from "./protocol.js";
export { acpTokens } from "./usage.js";
