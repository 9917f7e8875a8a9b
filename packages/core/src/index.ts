export {
  addUsage,
  contentText,
  findFlag,
  flag,
  isRecord,
  parseJson,
  patchPaths,
  withInstructions,
} from "./adapter-kit.js";
export { type CodingAgent, create } from "./agent.js";
export { withoutTerminalCodes } from "./builtin.js";
export {
  type Adapter,
  type AdapterDefinition,
  type AdapterMeta,
  type AuthStatus,
  defineAdapter,
  type ModelInfo,
} from "./contract/adapter.js";
export { type Capabilities, type Capability, capabilityNames } from "./contract/capabilities.js";
export type * from "./contract/events.js";
export type * from "./contract/host.js";
export type * from "./contract/options.js";
export type * from "./contract/transport.js";
export type * from "./contract/wiring.js";
export { detect, type InstalledAgent } from "./detect.js";
export { AnyAgentError, type ErrorCode, type ErrorDetails, type FailureReason } from "./errors.js";
export { reasonForFailure, reasonForStatus } from "./failure-reason.js";
export { fallback } from "./fallback.js";
export { limits } from "./limits.js";
export { type CommandOptions, runCommand } from "./process/command.js";
export type { Launch } from "./process/launch.js";
export { outsideLinkWarnings, projectInstructions } from "./project-instructions.js";
export type { RawHandle } from "./raw.js";
export { register, registered } from "./registry.js";
export {
  type PublicError,
  type ResponseEvent,
  type ResponseOptions,
  toResponse,
} from "./response.js";
export type { Run } from "./run.js";
export { type Checked, type CompiledSchema, compileSchema } from "./schema/compile.js";
export { redactedEvents } from "./secrets/events.js";
export { isSecretName, redactor } from "./secrets/secrets.js";
export type { Session } from "./session.js";
export { adviceFor } from "./turn/reported-failure.js";
export { wellFormed } from "./well-formed.js";
