// What users import. An adapter's author imports `@anyagent/core/adapter`.
export type { Readiness } from "./agent/check.js";
export { type CodingAgent, create } from "./agent/create.js";
export { detect, type InstalledAgent } from "./agent/detect.js";
export { fallback } from "./agent/fallback.js";
export type { PastTurn } from "./agent/history.js";
export type { UsageStatus } from "./agent/inquire.js";
export type { RawHandle } from "./agent/raw.js";
export { type AgentId, type KnownAgents, register, registered } from "./agent/registry.js";
export type { Session } from "./agent/session.js";
export {
  type Adapter,
  type AuthStatus,
  defineAdapter,
  type ModelInfo,
  type SessionInfo,
} from "./contract/adapter.js";
export type { Capabilities, Capability } from "./contract/capabilities.js";
export type {
  AdapterEvent,
  AgentEvent,
  FailureReason,
  FileChange,
  FileDiff,
  PlanItem,
  Question,
  RunResult,
  ToolCall,
  ToolName,
  Usage,
} from "./contract/events.js";
export type { Host } from "./contract/host.js";
export { limits } from "./contract/limits.js";
export type {
  AttachedBytes,
  Env,
  JsonSchema,
  McpServer,
  PermissionDecision,
  Schema,
  SchemaOutput,
} from "./contract/options.js";
export type { SandboxRules } from "./contract/sandbox.js";
export type { Wiring } from "./contract/wiring.js";
export { AnyAgentError, type ErrorCode, type ErrorDetails } from "./errors/error.js";
export { reasonForStatus } from "./errors/reasons.js";
export { flag } from "./kit/flags.js";
export type { CliMessage, Diagnostics } from "./observe/channels.js";
export type { AgentOptions, RunOptions, SessionOptions } from "./options/table.js";
export type { Launch } from "./process/launch-spec.js";
export { isToolCall } from "./run/is-tool-call.js";
export {
  type PublicError,
  type ResponseEvent,
  type ResponseOptions,
  toResponse,
} from "./run/response.js";
export type { Run } from "./run/run.js";
export { redactedEvents } from "./secrets/events.js";
