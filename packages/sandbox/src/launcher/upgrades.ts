import { Server } from "node:https";
import type { Duplex } from "node:stream";

/** A client that tries a WebSocket first falls back to plain requests on this status. */
export function declineUpgrade(socket: Duplex): void {
  socket.on("error", () => {}).end("HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n");
}

/**
 * Where the runtime opens TLS, it hangs up on a WebSocket, which a CLI then retries for many
 * seconds. It has no option for that, but its servers are the only HTTPS ones in this process.
 */
export function declineUpgradesInRuntime(): void {
  const { emit } = Server.prototype;
  Server.prototype.emit = function (this: Server, event: string, ...args: unknown[]) {
    if (event !== "upgrade") return Reflect.apply(emit, this, [event, ...args]);
    declineUpgrade(args[1] as Duplex);
    return true;
  };
}
