import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { buffer } from "node:stream/consumers";
import zlib from "node:zlib";
import { makeCertificate } from "../certificate.js";

/** One request to a stand-in provider. A host that it does not know shows as a refused `CONNECT`. */
export interface ProviderRequest {
  method: string;
  host: string;
  /** With its query. */
  path: string;
  headers: Record<string, string | string[] | undefined>;
  /** As text, decompressed. */
  body: string;
  /** The reply's, once that has ended. */
  status?: number;
}

const latencyMs = 40;

function describe({ method = "", url = "", headers }: IncomingMessage): ProviderRequest {
  const isTunnel = method === "CONNECT";
  const host = (isTunnel ? url : (headers.host ?? "")).replace(/:443$/, "");
  return { method, host, path: isTunnel ? "" : url, headers, body: "" };
}

function unzstd(bytes: Buffer): Buffer {
  const { zstdDecompressSync } = zlib as { zstdDecompressSync?(bytes: Buffer): Buffer };
  if (zstdDecompressSync) return zstdDecompressSync(bytes);
  throw new Error("This CLI compresses its requests with zstd, which needs Node 22.15 or later.");
}

async function bodyOf(incoming: IncomingMessage): Promise<string> {
  const bytes = await buffer(incoming);
  const encoding = incoming.headers["content-encoding"];
  if (encoding === "zstd") return unzstd(bytes).toString();
  return (encoding === "gzip" ? zlib.gunzipSync(bytes) : bytes).toString();
}

/** An HTTPS proxy on loopback that answers for `hosts` itself, and refuses all others. */
export async function startProxy(
  hosts: readonly string[],
  folder: string,
  serve: (request: ProviderRequest, outgoing: ServerResponse) => Promise<void>,
) {
  const requests: ProviderRequest[] = [];
  const sockets = new Set<Duplex>();
  const names = hosts.map((host) => `DNS:${host}`);
  const { credentials, env } = makeCertificate(folder, names);

  function turnDown(incoming: IncomingMessage, socket: Duplex, status: number) {
    requests.push({ ...describe(incoming), status });
    socket.on("error", () => {}).end(`HTTP/1.1 ${status} Refused\r\ncontent-length: 0\r\n\r\n`);
  }

  const origin = createTlsServer(credentials, async (incoming, outgoing) => {
    const request = describe(incoming);
    requests.push(request);
    try {
      request.body = await bodyOf(incoming);
      await serve(request, outgoing);
    } catch (error) {
      if (outgoing.headersSent) outgoing.destroy();
      else outgoing.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }));
    }
    request.status = outgoing.statusCode;
  });
  // A client that tries a WebSocket first falls back on this status.
  origin.on("upgrade", (incoming, socket) => turnDown(incoming, socket, 426));

  const proxy = createServer((incoming) => turnDown(incoming, incoming.socket, 403));
  proxy.on("connection", (socket) => {
    sockets.add(socket.on("close", () => sockets.delete(socket)));
  });
  proxy.on("connect", (incoming, socket) => {
    if (!hosts.includes(describe(incoming).host)) return turnDown(incoming, socket, 403);
    socket.on("error", () => {}).write("HTTP/1.1 200 Connection Established\r\n\r\n");
    // Node 24 drops a tunnel whose handshake is answered before its next tick, as only loopback can.
    socket.once("readable", () => {
      setTimeout(() => socket.destroyed || origin.emit("connection", socket), latencyMs);
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    requests,
    env: { ...env, HTTPS_PROXY: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` },
    close() {
      proxy.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
