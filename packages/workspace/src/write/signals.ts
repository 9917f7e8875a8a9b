import { setImmediate as nextLoop } from "node:timers/promises";

const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Lets `work` finish before a signal ends the process. A host's own listeners run as ever, but no
 * listener can run during synchronous code, so they cannot cut a write short either.
 */
export async function holdingSignals<T>(work: () => Promise<T>): Promise<T> {
  let held: NodeJS.Signals | undefined;
  function listener(signal: NodeJS.Signals) {
    if (process.listenerCount(signal) === 1) {
      held ??= signal;
      return;
    }
    // Some libraries end the process only if theirs is the only listener.
    process.off(signal, listener);
    process.nextTick(() => process.prependListener(signal, listener));
  }
  for (const signal of signals) process.prependListener(signal, listener);
  try {
    return await work();
  } finally {
    // A signal that came during the write is delivered in the loop's next full turn.
    await nextLoop();
    await nextLoop();
    for (const signal of signals) process.off(signal, listener);
    if (held) process.kill(process.pid, held);
  }
}
