import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { textAt, unique } from "../paths.js";
import { certificateVariables } from "../variables.js";

const systemBundles = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];

/** Only the certificates, since such a file may hold a private key too. */
const certificatesIn = (path: string | undefined) =>
  (path && textAt(path)?.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g)) || [];

const usersOwn = (env: Record<string, string>) =>
  unique(certificateVariables.map((name) => env[name])).flatMap(certificatesIn);

/** Every authority that a program outside might trust. */
export function allAuthorities(env: Record<string, string>): string[] {
  const system = systemBundles.map(certificatesIn).find(({ length }) => length > 0);
  return unique([...usersOwn(env), ...(system ?? rootCertificates)]);
}

/** Writes what programs inside are to trust, and gives the variables that lead them to it. */
export function trustVariables(
  folder: string,
  env: Record<string, string>,
  own?: string,
): Record<string, string> {
  const isChosen = certificateVariables.some((name) => env[name]);
  // On macOS the system's own check of a certificate is out of reach.
  if (!own && !isChosen && process.platform === "linux") return {};
  const write = (name: string, certificates: string[]) => {
    writeFileSync(join(folder, name), `${[own ?? [], certificates].flat().join("\n")}\n`);
    return join(folder, name);
  };
  const all = write("authorities.pem", allAuthorities(env));
  return {
    ...Object.fromEntries(certificateVariables.map((name) => [name, all])),
    // Node has its own list, and reads this one at each start.
    NODE_EXTRA_CA_CERTS: write("more-authorities.pem", certificatesIn(env.NODE_EXTRA_CA_CERTS)),
  };
}
