import type { Connection } from "../contract/transport.js";
import type { CliContext } from "../process/cli-context.js";
import type { ManagedConnection } from "./managed.js";

/** Manages the connection of an agent that has no process. */
export function manageInProcess(connection: Connection, context: CliContext): ManagedConnection {
  let closed = false;
  return {
    get reusable() {
      return !closed;
    },
    answersInterrupt: false,
    details: {},
    async start(prompt, listener) {
      context.files.write();
      if (!prompt) return;
      await connection.start(prompt, {
        emit(event) {
          // With no output to watch, events are the only sign of life.
          listener.pulse();
          listener.emit(event);
        },
        ask: (call) => listener.ask(call),
      });
    },
    async interrupt() {
      await connection.interrupt?.();
    },
    rest() {},
    async close() {
      closed = true;
      try {
        await connection.close?.();
      } finally {
        await context.release();
      }
    },
  };
}
