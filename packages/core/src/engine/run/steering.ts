import { deferred } from "../../async/timing.js";

type Deliver = (text: string) => Promise<boolean>;

/** Takes a run's messages to its turn. Those that come early wait until the prompt has gone. */
export class Steering {
  #turn = deferred<Deliver | undefined>();
  #wasOpened = false;

  async send(text: string): Promise<boolean> {
    return (await this.#turn.promise)?.(text) ?? false;
  }

  open(deliver: Deliver | undefined): void {
    this.hold();
    this.#wasOpened = true;
    this.#turn.resolve(deliver);
  }

  /** The turn has ended and another may follow, so messages wait again. */
  hold(): void {
    if (this.#wasOpened) this.#turn = deferred();
    this.#wasOpened = false;
  }

  close(): void {
    this.open(undefined);
  }
}

/** The messages that were given to a CLI, and that it has not yet taken up. */
export class PendingMessages {
  readonly #waiting = new Set<{ text: string; settle(hasJoined: boolean): void }>();
  #sending: Promise<unknown> = Promise.resolve();

  get size(): number {
    return this.#waiting.size;
  }

  /** Tells whether the message joined the turn. `send` rejects if the CLI turns it down. */
  add(text: string, send: () => unknown): Promise<boolean> {
    return new Promise((resolve) => {
      const message = {
        text,
        settle: (hasJoined: boolean) => {
          this.#waiting.delete(message);
          resolve(hasJoined);
        },
      };
      this.#waiting.add(message);
      // A CLI may serve its requests side by side, so each waits until the one before is accepted.
      this.#sending = this.#sending
        .then(() => this.#waiting.has(message) && send())
        .catch(() => message.settle(false));
    });
  }

  joined(text: string): void {
    [...this.#waiting].find((message) => message.text === text)?.settle(true);
  }

  missAll(): void {
    for (const message of this.#waiting) message.settle(false);
  }
}
