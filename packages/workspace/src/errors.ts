import { AnyAgentError } from "@anyagent/core";
import { asAnyAgentError } from "@anyagent/core/protocol";

/** Gives a failure of the file system the one error class. */
export function rethrow(cause: unknown): never {
  throw asAnyAgentError(cause);
}

/** For what exists and cannot be read, which must never pass for empty or missing. */
export function unreadable(path: string, cause: unknown, advice = ""): AnyAgentError {
  const message = `${path} cannot be read (${(cause as Error).message}). ${advice}`;
  return new AnyAgentError("Invocation", message.trim(), { cause });
}

/** The first of many paths, for a message. */
export function someOf(paths: string[]): string {
  const more = paths.length > 20 ? ` and ${paths.length - 20} more` : "";
  return paths.slice(0, 20).join(", ") + more;
}

/** The same failure, with the places where the work can still be found. */
export function withKept(cause: unknown, what: string, ...places: string[]): AnyAgentError {
  const { message, raw, code } = cause as AnyAgentError;
  const [keptAt] = places;
  const isOurs = cause instanceof AnyAgentError;
  return new AnyAgentError(
    isOurs ? code : "Invocation",
    `${message.replace(/\.?$/, ".")} The ${what} is kept at ${places.join(" and at ")}`,
    { raw: { ...(raw as object), keptAt }, keptAt, cause: (isOurs && cause.cause) || cause },
  );
}
