/** Runs `work` with a controller that Ctrl+C aborts. A second Ctrl+C ends this process at once. */
export async function interruptible<T>(work: (stop: AbortController) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const abort = () => stop.abort();
  process.once("SIGINT", abort).once("SIGTERM", abort).once("SIGHUP", abort);
  try {
    return await work(stop);
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort).off("SIGHUP", abort);
    // Closes a question that is still open.
    stop.abort();
  }
}
