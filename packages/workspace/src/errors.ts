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

/** For work that collides with the user's. `paths` are byte strings. */
export function conflict(message: string, paths: string[], advice: string): AnyAgentError {
  const raw = { conflicts: paths.map((path) => Buffer.from(path, "latin1").toString()) };
  const details = { reason: "conflict", raw, advice } as const;
  return new AnyAgentError("Invocation", `${message} ${advice}`, details);
}

/** The same failure, with the places where the work can still be found. */
export function withKept(cause: unknown, what: string, ...places: string[]): AnyAgentError {
  const { message, raw, code, reason, advice } = cause as AnyAgentError;
  const [keptAt] = places;
  const isOurs = cause instanceof AnyAgentError;
  const ending = isOurs && advice && message.endsWith(advice) ? advice : "";
  const start = message.slice(0, message.length - ending.length).trimEnd();
  const where = `The ${what} is kept at ${places.join(" and at ")}`;
  return new AnyAgentError(
    isOurs ? code : "Invocation",
    `${start.replace(/\.?$/, ".")} ${where}${ending && `\n${ending}`}`,
    {
      ...(isOurs && { reason, advice }),
      raw: { ...(raw as object), keptAt },
      keptAt,
      cause: (isOurs && cause.cause) || cause,
    },
  );
}
