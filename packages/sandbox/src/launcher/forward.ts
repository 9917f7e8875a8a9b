import {
  Agent,
  type ClientRequestArgs,
  type IncomingMessage,
  request,
  type ServerResponse,
} from "node:http";
import type { Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import {
  formatAuthority,
  proxyAuthHeader,
  stripHopByHop,
} from "@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js";
import type { KeyRing } from "./key-ring.js";
import type { Target, Upstream } from "./upstream.js";

/** Where a request is bound, and whether over TLS. */
export type Destination = Target & { isSecure: boolean };

/** Keeps its connections open, and makes them in its own way. */
class DialingAgent extends Agent {
  constructor(private readonly dial: (target: Target) => Promise<Socket>) {
    super({ keepAlive: true, timeout: 30_000 });
  }

  override createConnection(
    { host, port }: ClientRequestArgs,
    done?: (error: Error | null, socket: Duplex) => void,
  ) {
    this.dial({ host: String(host), port: Number(port) }).then(
      (socket) => done?.(null, socket),
      (error: Error) => (done as (error: Error) => void)(error),
    );
    return undefined;
  }
}

/** Passes requests on, with the real keys for the hosts that may have them. */
export class Forwarder {
  readonly #agents;

  constructor(
    private readonly upstream: Upstream,
    private readonly ring: KeyRing,
  ) {
    this.#agents = {
      plain: new DialingAgent(upstream.direct),
      secure: new DialingAgent((target) => upstream.dialTls(target)),
    };
  }

  async forward(
    to: Destination,
    path: string,
    incoming: IncomingMessage,
    outgoing: ServerResponse,
  ) {
    // A key for a TLS port must not be sent there in the clear.
    const keys = to.isSecure || to.port !== 443 ? this.ring.keysFor(to) : [];
    const host = formatAuthority(to.host, to.port, to.isSecure ? 443 : 80);
    const given = Object.entries(stripHopByHop(incoming.headers)).map(([name, value]) => [
      name,
      String(value),
    ]);
    const chunked = incoming.headers["transfer-encoding"] && { "transfer-encoding": "chunked" };
    const headers = { ...Object.fromEntries(given), ...chunked, host };
    const first = await this.ring.unlock(keys, path, headers);
    const mayRenew = [...first.used].some(({ source }) => !("value" in source));
    const body = mayRenew ? await buffer(incoming) : incoming;
    const send = (unlocked: typeof first) =>
      this.#send(to, unlocked, incoming.method, body, outgoing);
    let answer = await send(first);
    if (mayRenew && answer.statusCode === 401) {
      const unlock = () => this.ring.unlock(keys, path, headers);
      // Another run may have renewed it already.
      if (isDeepStrictEqual(await unlock(), first)) await this.ring.renew(first.used);
      const second = await unlock();
      if (!isDeepStrictEqual(second, first)) {
        answer.destroy();
        answer = await send(second);
      }
    }
    outgoing.writeHead(answer.statusCode ?? 502, stripHopByHop(answer.headers)).flushHeaders();
    pipeline(answer, outgoing, () => {});
  }

  #send(
    { host, port, isSecure }: Destination,
    { path, headers }: { path: string; headers: Record<string, string> },
    method: string | undefined,
    body: Buffer | IncomingMessage,
    outgoing: ServerResponse,
  ): Promise<IncomingMessage> {
    const parent = isSecure ? undefined : this.upstream.parentFor(host, false);
    const login = parent && proxyAuthHeader(parent);
    const route = parent
      ? {
          ...{
            host: parent.hostname,
            port: parent.port || (parent.protocol === "https:" ? 443 : 80),
          },
          path: `http://${headers.host}${path}`,
          headers: { ...headers, ...(login && { "proxy-authorization": login }) },
          agent: parent.protocol === "https:" ? this.#agents.secure : undefined,
        }
      : { host, port, path, headers, agent: this.#agents[isSecure ? "secure" : "plain"] };
    return new Promise((resolve, reject) => {
      const sent = request({ ...route, method }, resolve).on("error", reject);
      outgoing.on("close", () => outgoing.writableFinished || sent.destroy());
      if (Buffer.isBuffer(body)) sent.end(body);
      else body.pipe(sent);
    });
  }
}
