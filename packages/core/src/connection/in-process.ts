import type { Connection, TurnSink } from "../contract/transport.js";
import type { CliContext } from "../process/cli-context.js";
import { cannotCompact, type ManagedConnection, type TurnListener } from "./managed.js";

const sinkFor = (listener: TurnListener): TurnSink => ({
  emit(event) {
    // With no output to watch, events are the only sign of life.
    listener.pulse();
    listener.emit(event);
  },
  ask: (call) => listener.ask(call),
  askUser: (question) => listener.askUser(question),
});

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
      const playing = connection.start(prompt, sinkFor(listener));
      listener.prompted?.(connection.steer?.bind(connection));
      await playing;
    },
    async compact(listener) {
      if (!connection.compact) throw cannotCompact(context.meta);
      await connection.compact(sinkFor(listener));
    },
    switchModel: connection.switchModel?.bind(connection),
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
