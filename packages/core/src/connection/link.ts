import type { Connection, Prompt, TurnSink } from "../contract/transport.js";
import type { ErrorDetails } from "../errors.js";
import type { Machine } from "../host.js";

/** A turn as core's own connections see it. */
export interface Sink extends TurnSink {
  fail(error: unknown): void;
  /** The agent showed a sign of life. */
  pulse(): void;
  /** Gives a promise to wait for if the caller is far behind in reading the events. */
  backlog?(): Promise<unknown> | undefined;
}

/** Core's hold on one agent process, or on one in-process connection. */
export interface Link {
  /** Whether it can take another turn. */
  readonly reusable: boolean;
  /** What an error should say about the process. `exitCode` is one that it chose itself. */
  readonly details: Pick<ErrorDetails, "argv" | "stderr" | "exitCode">;
  /** A signal that ended the process, and that was not ours. */
  readonly killedBy?: string;
  /** Starts a turn. With no prompt, it only makes the agent ready. */
  start(prompt: Prompt | undefined, sink: Sink): Promise<void>;
  /** Asks the running turn to end, and tells whether an answer is worth waiting for. */
  interrupt(): Promise<boolean>;
  /** No turn is running, so the host may exit. */
  rest(): void;
  /** Ends everything. Unless `urgent`, a CLI first gets a moment to exit by itself. */
  close(urgent?: boolean): Promise<void>;
}

export function inProcessLink(connection: Connection, machine: Machine): Link {
  let closed = false;
  return {
    get reusable() {
      return !closed;
    },
    details: {},
    async start(prompt, sink) {
      machine.files.write();
      if (!prompt) return;
      await connection.start(prompt, {
        emit(event) {
          // With no output to watch, events are the only sign of life.
          sink.pulse();
          sink.emit(event);
        },
        ask: (call) => sink.ask(call),
      });
    },
    async interrupt() {
      await connection.interrupt?.();
      return false;
    },
    rest() {},
    async close() {
      closed = true;
      try {
        await connection.close?.();
      } finally {
        await machine.release();
      }
    },
  };
}
