import type { Connection, TurnSink } from "../../adapter/transport.js";
import type { CliContext } from "../process/cli-context.js";
import { cannotCompact, type ManagedConnection, type TurnListener } from "./managed.js";
import { Traffic } from "./traffic.js";

const sinkFor = (listener: TurnListener, traffic: Traffic): TurnSink => ({
  emit(event) {
    // With no output to watch, events are the only sign of life.
    listener.pulse();
    traffic.message("received", event);
    listener.emit(event);
  },
  ask: (call) => listener.ask(call),
  askUser: (question) => listener.askUser(question),
});

/** Manages the connection of an agent that has no process. */
export function manageInProcess(connection: Connection, context: CliContext): ManagedConnection {
  let closed = false;
  const traffic = new Traffic(context);
  return {
    traffic,
    get reusable() {
      return !closed;
    },
    answersInterrupt: false,
    details: {},
    async start(prompt, listener) {
      context.files.write();
      if (!prompt) return;
      traffic.message("sent", prompt);
      const playing = connection.start(prompt, sinkFor(listener, traffic));
      listener.prompted?.(connection.steer?.bind(connection));
      await playing;
    },
    nextModel: async (_listener, _uses, asked) => (connection.model ? connection.model() : asked),
    async compact(listener) {
      if (!connection.compact) throw cannotCompact(context.meta);
      await connection.compact(sinkFor(listener, traffic));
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
