// What users import. An adapter's author imports `@anyagent/core/adapter`.

export type { Adapter } from "./adapter/adapter.js";
export { reasonForStatus } from "./adapter/failures/reasons.js";
export type { Host } from "./adapter/host.js";
export { flag } from "./adapter/kit/flags.js";
export type { RawHandle } from "./adapter/raw-handle.js";
export type { Wiring } from "./adapter/wiring.js";
export type { CodingAgent } from "./client/agent.js";
export {
  type ResponseEvent,
  type ResponseOptions,
  redactedEvents,
  toResponse,
} from "./client/response.js";
export type { Run } from "./client/run.js";
export type { Session } from "./client/session.js";
export type { Diagnostics } from "./engine/observe/channels.js";
export type { CommandOutput } from "./engine/process/user-command.js";
export { create, detect, fallback, runCommand } from "./local.js";
export { defineAdapter } from "./manifest/define.js";
export type { InstalledAgent } from "./manifest/detect.js";
export {
  type AgentId,
  type KnownAgents,
  type RegisterOptions,
  register,
  registered,
} from "./manifest/registry.js";
export type { Capabilities, Capability } from "./protocol/capabilities.js";
export type { ErrorJson, PublicError } from "./protocol/error.js";
export { AnyAgentError, type ErrorCode, type ErrorDetails } from "./protocol/error.js";
export type {
  AdapterEvent,
  AgentEvent,
  CheckOutcome,
  CliMessage,
  FailureReason,
  FileChange,
  FileDiff,
  PlanItem,
  Question,
  RunResult,
  ToolCall,
  ToolName,
  Usage,
} from "./protocol/events.js";
export { isToolCall } from "./protocol/is-tool-call.js";
export { limits } from "./protocol/limits.js";
export type {
  AttachedBytes,
  Budget,
  Command,
  Env,
  JsonSchema,
  McpServer,
  PermissionDecision,
  Price,
  Prices,
  RequestContext,
  SandboxRules,
  Schema,
  SchemaOutput,
  Until,
} from "./protocol/option-values.js";
export {
  type AgentOptions,
  type CommandOptions,
  type OptionName,
  optionNames,
  type RunOptions,
  type Scope,
  type SessionOptions,
} from "./protocol/options.js";
export type {
  AuthStatus,
  ModelInfo,
  PastTurn,
  Readiness,
  SessionInfo,
  UsageStatus,
} from "./protocol/queries.js";
export type { Entry, ReadOptions } from "./protocol/service.js";
export type { Launch } from "./system/launch-spec.js";
export { foldEvent, foldText } from "./transcript/fold.js";
