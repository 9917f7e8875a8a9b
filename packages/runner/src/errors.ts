import { AnyAgentError } from "@anyagent/core";

export const invalid = (message: string) => new AnyAgentError("InvalidOptions", message);

export function throwIfAborted(signal: AbortSignal): void {
  if (!signal.aborted) return;
  throw new AnyAgentError("Aborted", "The run was aborted.", { cause: signal.reason });
}

/** Whatever a caller's session or middleware threw, as the one error class. */
export function asAnyAgentError(cause: unknown): AnyAgentError {
  if (cause instanceof AnyAgentError) return cause;
  const message = cause instanceof Error ? cause.message : String(cause);
  return new AnyAgentError("Invocation", message, { cause });
}

/** Settles with `work`, or as soon as the signal fires, since the work may ignore it. */
export async function unlessAborted<T>(signal: AbortSignal, work: T | Promise<T>): Promise<T> {
  let wake = () => {};
  const aborted = new Promise<void>((resolve) => {
    wake = resolve;
  });
  if (signal.aborted) wake();
  signal.addEventListener("abort", wake);
  try {
    await Promise.race([work, aborted]);
    throwIfAborted(signal);
    return await work;
  } finally {
    signal.removeEventListener("abort", wake);
  }
}
