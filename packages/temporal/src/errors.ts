import { AnyAgentError } from "@anyagent/core";
import type { BatchInfo } from "./protocol.js";

export const noWorkers = ({ fleet, id }: BatchInfo) =>
  new AnyAgentError(
    "Invocation",
    `No worker serves the fleet "${fleet}". Start one: the batch "${id}" is kept on the server.`,
    { reason: "stalled" },
  );

/** Gives a failure of Temporal's SDK the one error class. */
export function rethrow(cause: unknown): never {
  if (cause instanceof AnyAgentError) throw cause;
  throw new AnyAgentError("Invocation", `Temporal: ${(cause as Error).message}`, { cause });
}
