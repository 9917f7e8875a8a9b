import type { AgentEvent } from "../contract/events.js";
import type { AnyAgentError } from "../errors/error.js";
import { redactedEvents } from "../secrets/events.js";
import type { Run } from "./run.js";

/** An error as a browser may see it: nothing of the server's command line or stderr. */
export type PublicError = Pick<
  AnyAgentError,
  "code" | "message" | "reason" | "sessionId" | "partial"
> & { retryAt?: string };

/** The JSON in each server-sent event. The last is `done` or `error`. */
export type ResponseEvent = AgentEvent | { type: "error"; error: PublicError };

/** Options for {@link toResponse}. */
export interface ResponseOptions {
  /** `false` lets the run finish after the client has gone. */
  abortOnDisconnect?: boolean;
  headers?: Record<string, string>;
}

// Proxies drop a connection that is silent for long, as one is during a slow command.
const heartbeatMs = 15_000;

function publicError(error: AnyAgentError): PublicError {
  const { code, reason, sessionId, partial, retryAt, stderr = "", argv = [] } = error;
  const serverText = [...stderr.split("\n"), ...argv.filter((arg) => /[\\/]/.test(arg))];
  // A message quotes stderr when the CLI gave no other account, and may cut a long line's start.
  const quotesServer = serverText.some((line) => {
    const ending = line.trim().slice(-40);
    return ending.length > 3 && error.message.includes(ending);
  });
  const isUnexplained = code === "Invocation" && reason === undefined && error.raw === undefined;
  const hide = quotesServer || (isUnexplained && stderr !== "");
  const message = hide ? `The agent failed (${reason ?? code}).` : error.message;
  return { code, message, reason, sessionId, partial, retryAt: retryAt?.toISOString() };
}

/** Streams a run to a browser as server-sent events, with its secrets hidden. A client that disconnects aborts the run. */
export function toResponse(run: Run, options: ResponseOptions = {}): Response {
  const events = redactedEvents(run);
  const encoder = new TextEncoder();
  const frame = (event: ResponseEvent) => encoder.encode(`data: ${JSON.stringify(event)}\n\n`);
  let heartbeat: NodeJS.Timeout;
  let cancelled = false;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      heartbeat = setInterval(
        () => controller.desiredSize === 1 && controller.enqueue(encoder.encode(":\n\n")),
        heartbeatMs,
      ).unref();
      const stop = () => clearInterval(heartbeat);
      run.then(stop, stop);
    },
    async pull(controller) {
      const event: ResponseEvent | undefined = await events.next().then(
        ({ value }) => value,
        (error: AnyAgentError) => ({ type: "error", error: publicError(error) }),
      );
      if (cancelled) return;
      if (event) controller.enqueue(frame(event));
      else controller.close();
    },
    async cancel() {
      cancelled = true;
      clearInterval(heartbeat);
      if (options.abortOnDisconnect !== false) run.abort(new Error("The client disconnected."));
      await events.return?.();
    },
  });
  return new Response(body, {
    headers: {
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
      ...options.headers,
    },
  });
}
