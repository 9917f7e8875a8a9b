import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";

/** A proxy that forwards nothing: it keeps what it is sent, and refuses. */
export async function startRecordingProxy() {
  const sockets = new Set<Socket>();
  const seen: string[] = [];
  const server = createServer((socket) => {
    const index = seen.push("") - 1;
    sockets.add(socket);
    socket.on("error", () => {});
    socket.on("data", (bytes) => {
      seen[index] += bytes.toString("latin1");
      socket.end("HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\nconnection: close\r\n\r\n");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    env: { HTTP_PROXY: url, HTTPS_PROXY: url, http_proxy: url, https_proxy: url },
    /** All that each connection sent. */
    seen,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
