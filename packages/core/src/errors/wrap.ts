import { AnyAgentError } from "./error.js";

/** The words of whatever was thrown. */
export const messageOf = (cause: unknown) =>
  cause instanceof Error ? cause.message : String(cause);

/** Gives whatever was thrown the one error class. */
export function asAnyAgentError(cause: unknown): AnyAgentError {
  if (cause instanceof AnyAgentError) return cause;
  return new AnyAgentError("Invocation", messageOf(cause), { cause });
}
