import { printErrorLine } from "./error-line.js";
import { exitCodes } from "./exit-codes.js";
import { cancelled } from "./questions.js";

const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** What the next signal does. The innermost work that is under way decides. */
const reactions: (() => void)[] = [];
const react = () => reactions.at(-1)?.();

// Unlike death by a signal, an exit lets a copy say where its work is kept.
function exit(): never {
  // After the other listeners, so that the line can name what they kept.
  process.once("exit", () => printErrorLine(cancelled()));
  process.exit(exitCodes.Aborted);
}

async function reactingWith<T>(reaction: () => void, work: () => Promise<T>): Promise<T> {
  if (reactions.push(reaction) === 1) for (const signal of signals) process.on(signal, react);
  try {
    return await work();
  } finally {
    reactions.splice(reactions.lastIndexOf(reaction), 1);
    if (reactions.length === 0) for (const signal of signals) process.off(signal, react);
  }
}

/** Runs `work`, and makes Ctrl+C an orderly exit meanwhile. */
export const exitingOnSignals = <T>(work: () => Promise<T>) => reactingWith(exit, work);

/** Runs `work` with a controller that Ctrl+C aborts. A second Ctrl+C ends this process at once. */
export async function interruptible<T>(work: (stop: AbortController) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  let count = 0;
  try {
    return await reactingWith(
      () => (count++ === 0 ? stop.abort() : exit()),
      () => work(stop),
    );
  } finally {
    // Closes a question that is still open.
    stop.abort();
  }
}
