import { AnyAgentError } from "./errors.js";

/** Gives whatever was thrown the one error class. */
export function asAnyAgentError(cause: unknown): AnyAgentError {
  if (cause instanceof AnyAgentError) return cause;
  const message = cause instanceof Error ? cause.message : String(cause);
  return new AnyAgentError("Invocation", message, { cause });
}
