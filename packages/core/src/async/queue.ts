import { abortError, onAbort, throwIfAborted } from "./abort.js";

export type Queue = ReturnType<typeof createQueue>;

/** Runs jobs in order. One that is aborted while it waits leaves the queue at once. */
export function createQueue() {
  let tail: Promise<unknown> = Promise.resolve();
  return {
    drained: () => tail,
    add<T>(signal: AbortSignal | undefined, job: () => Promise<T>): Promise<T> {
      return new Promise((resolve, reject) => {
        const stopListening = onAbort(signal, () => signal && reject(abortError(signal)));
        tail = tail
          .then(() => {
            stopListening();
            throwIfAborted(signal);
            return job();
          })
          .then(resolve, reject);
      });
    },
  };
}
