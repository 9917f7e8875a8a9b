// Certificates for the hosts whose TLS the proxy opens. Node can sign but cannot write X.509, and the
// libraries that do would take longer to load than the whole sandbox takes to start.
import {
  createHash,
  generateKeyPairSync,
  type KeyObject,
  randomBytes,
  sign,
  X509Certificate,
} from "node:crypto";
import { isIP } from "node:net";
import { createSecureContext, type SecureContext } from "node:tls";

function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size =
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const hex = (text: string) => Buffer.from(text, "hex");
const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const octets = (bytes: Buffer) => der(0x04, bytes);
const oid = (bytes: string) => der(0x06, hex(bytes));
const yes = hex("0101ff");
const ecdsaWithSha256 = sequence(oid("2a8648ce3d040302"));

const commonName = (text: string) =>
  sequence(der(0x31, sequence(oid("550403"), der(0x0c, Buffer.from(text)))));

const inDays = (days: number) =>
  der(
    0x17,
    Buffer.from(
      new Date(Date.now() + days * 86_400_000).toISOString().replace(/^..|[-T:]|\.\d+/g, ""),
    ),
  );

const spki = (key: KeyObject) => key.export({ type: "spki", format: "der" });
const keyId = (key: KeyObject) => createHash("sha1").update(spki(key)).digest();

function addressBytes(host: string): Buffer {
  if (isIP(host) === 4) return Buffer.from(host.split(".").map(Number));
  const [head = [], tail = []] = host.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill(""), ...tail];
  return hex(groups.map((group) => group.padStart(4, "0")).join(""));
}

const extensions = {
  isAuthority: sequence(oid("551d13"), yes, octets(sequence(yes))),
  signsCertificates: sequence(oid("551d0f"), yes, octets(hex("03020106"))),
  servesTls: sequence(oid("551d25"), octets(sequence(oid("2b06010505070301")))),
  ownKey: (key: KeyObject) => sequence(oid("551d0e"), octets(octets(keyId(key)))),
  issuersKey: (key: KeyObject) => sequence(oid("551d23"), octets(sequence(der(0x80, keyId(key))))),
  host: (host: string) =>
    sequence(
      oid("551d11"),
      octets(sequence(isIP(host) ? der(0x87, addressBytes(host)) : der(0x82, Buffer.from(host)))),
    ),
};

const newKeys = () => generateKeyPairSync("ec", { namedCurve: "P-256" });

/** An authority that only one sandbox trusts. Its key never leaves the launcher's memory. */
export class Authority {
  readonly #keys = newKeys();
  readonly #name = commonName(`AnyAgent sandbox ${randomBytes(4).toString("hex")}`);
  readonly #contexts = new Map<string, SecureContext>();
  readonly certificate = this.#issue(this.#name, this.#keys.publicKey, [
    extensions.isAuthority,
    extensions.signsCertificates,
  ]);

  contextFor(host: string): SecureContext {
    const known = this.#contexts.get(host);
    if (known) return known;
    const { publicKey, privateKey } = newKeys();
    const uses = [
      extensions.servesTls,
      extensions.host(host),
      extensions.issuersKey(this.#keys.publicKey),
    ];
    const cert = this.#issue(commonName(host.slice(0, 64)), publicKey, uses);
    const context = createSecureContext({
      cert,
      key: privateKey.export({ type: "pkcs8", format: "pem" }),
    });
    this.#contexts.set(host, context);
    return context;
  }

  #issue(subject: Buffer, key: KeyObject, uses: Buffer[]): string {
    const version3 = der(0xa0, hex("020102"));
    const serial = der(0x02, hex("01"), randomBytes(12));
    const validity = sequence(inDays(-1), inDays(90));
    const all = der(0xa3, sequence(...uses, extensions.ownKey(key)));
    const body = sequence(
      version3,
      serial,
      ecdsaWithSha256,
      this.#name,
      validity,
      subject,
      spki(key),
      all,
    );
    const signature = der(0x03, hex("00"), sign("sha256", body, this.#keys.privateKey));
    return new X509Certificate(sequence(body, ecdsaWithSha256, signature)).toString();
  }
}
