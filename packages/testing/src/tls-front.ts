import { once } from "node:events";
import { type AddressInfo, connect } from "node:net";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { makeCertificate } from "./certificate.js";

// Programs take this for another machine's address, and so go through a proxy to reach it.
const address = "127.0.0.2";

/** Serves a plain server over TLS, as a real provider is served. It needs Linux and `openssl`. */
export async function startTlsFront(plainUrl: string, folder: string) {
  const { credentials, env } = makeCertificate(folder, [`IP:${address}`]);
  const server = createServer(credentials, (socket) => {
    const plain = connect(Number(new URL(plainUrl).port), "127.0.0.1");
    pipeline(socket, plain, socket, () => {});
  });
  await once(server.listen(0, address).unref(), "listening");
  return {
    url: `https://${address}:${(server.address() as AddressInfo).port}`,
    env,
    close: () => void server.close(),
  };
}
