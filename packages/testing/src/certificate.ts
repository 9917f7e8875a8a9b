import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * Makes a certificate that is its own authority, for names such as `DNS:example.com`, and gives the
 * variables under which a CLI trusts it. It needs `openssl`.
 */
export function makeCertificate(folder: string, names: readonly string[]) {
  const [key, certificate] = [join(folder, "model.key"), join(folder, "model.crt")];
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=model
    -addext subjectAltName=${names.join()} -addext basicConstraints=critical,CA:FALSE`;
  execFileSync("openssl", [...request.split(/\s+/), "-keyout", key, "-out", certificate], {
    stdio: "pipe",
  });
  return {
    credentials: { key: readFileSync(key), cert: readFileSync(certificate) },
    env: { NODE_EXTRA_CA_CERTS: certificate, SSL_CERT_FILE: certificate },
  };
}
