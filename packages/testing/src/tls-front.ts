import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";

// Programs take this for another machine's address, and so go through a proxy to reach it.
const address = "127.0.0.2";

/** Serves a plain server over TLS, as a real provider is served. It needs Linux and `openssl`. */
export async function startTlsFront(plainUrl: string, folder: string) {
  const [key, certificate] = [join(folder, "model.key"), join(folder, "model.crt")];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=model
    -addext subjectAltName=IP:${address} -addext basicConstraints=critical,CA:FALSE`;
  execFileSync("openssl", [...request.split(/\s+/), "-keyout", key, "-out", certificate], {
    stdio: "pipe",
  });
  const server = createServer(
    { key: readFileSync(key), cert: readFileSync(certificate) },
    (socket) => {
      const plain = connect(Number(new URL(plainUrl).port), "127.0.0.1");
      pipeline(socket, plain, socket, () => {});
    },
  );
  await once(server.listen(0, address).unref(), "listening");
  return {
    url: `https://${address}:${(server.address() as AddressInfo).port}`,
    env: { NODE_EXTRA_CA_CERTS: certificate, SSL_CERT_FILE: certificate },
    close: () => void server.close(),
  };
}
