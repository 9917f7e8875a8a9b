// An entry point of its own, for code that may load no Node module, such as a Temporal workflow.
export type { FailureReason } from "./contract/events.js";
export { AnyAgentError, type ErrorCode, type ErrorDetails } from "./errors/error.js";
