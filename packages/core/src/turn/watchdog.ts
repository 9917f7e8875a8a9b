import type { Failure } from "../contract/events.js";
import type { RunOptions } from "../contract/options.js";
import { seconds } from "../timing.js";

const silenceWarningMs = 120_000;
const defaultRetryTimeoutMs = 60_000;

interface Alarms {
  warn(message: string): void;
  fail(failure: Failure): void;
}

/** Bounds the two ways in which a turn can go nowhere: silence, and endless retries. */
export class Watchdog {
  readonly #silence: NodeJS.Timeout;
  readonly #retryTimeoutMs: number;
  #retrying?: { timer: NodeJS.Timeout; failure: Failure };
  #openQuestions = 0;
  #stopped = false;

  constructor(
    name: string,
    { idleTimeoutMs, retryTimeoutMs = defaultRetryTimeoutMs }: RunOptions,
    private readonly alarms: Alarms,
  ) {
    this.#retryTimeoutMs = retryTimeoutMs;
    const limitMs = idleTimeoutMs ?? silenceWarningMs;
    this.#silence = setTimeout(() => {
      if (this.#openQuestions > 0) return;
      if (idleTimeoutMs === undefined)
        alarms.warn(`${name} has been silent for ${seconds(limitMs)}.`);
      else alarms.fail({ reason: "stalled", message: `no output for ${seconds(limitMs)}.` });
    }, limitMs);
  }

  pulse(): void {
    if (!this.#stopped) this.#silence.refresh();
  }

  /** The time that a person takes to answer is not the agent's silence. */
  async during<T>(question: Promise<T>): Promise<T> {
    this.#openQuestions++;
    try {
      return await question;
    } finally {
      this.#openQuestions--;
      this.pulse();
    }
  }

  retrying(failure: Failure): void {
    const giveUp = () => {
      const last = this.#retrying?.failure ?? failure;
      const message = `still failing after ${seconds(this.#retryTimeoutMs)} of retries: ${last.message}`;
      this.alarms.fail({ ...last, message });
    };
    const timer = this.#retrying?.timer ?? setTimeout(giveUp, this.#retryTimeoutMs);
    this.#retrying = { timer, failure };
  }

  /** The model answered, so any retry has worked. */
  recovered(): void {
    if (!this.#retrying) return;
    clearTimeout(this.#retrying.timer);
    this.#retrying = undefined;
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#silence);
    this.recovered();
  }
}
