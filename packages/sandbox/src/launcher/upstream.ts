import { once } from "node:events";
import { isIP, type Socket } from "node:net";
import { connect, createSecureContext, type SecureContext } from "node:tls";
import {
  connectViaParentProxy,
  dialDirect,
  resolveParentProxy,
  selectParentProxyUrl,
  shouldBypassParentProxy,
} from "@anthropic-ai/sandbox-runtime/dist/sandbox/parent-proxy.js";
import { createResolvedAddressGuard } from "@anthropic-ai/sandbox-runtime/dist/sandbox/resolved-address-guard.js";
import type { Policy } from "../policy.js";
import { allAuthorities } from "./trust.js";

export interface Target {
  host: string;
  port: number;
}

/** The way from the sandbox's proxy to a host, which may lead through the user's own. */
export class Upstream {
  readonly #parent;
  /** An allowed name may resolve to this machine, or to a cloud's metadata. */
  readonly #guard;
  #wideTrust?: SecureContext;

  constructor(private readonly policy: Policy) {
    const of = (name: string) => policy.networkEnv[name.toUpperCase()] || policy.networkEnv[name];
    const [http, https] = [of("http_proxy"), of("https_proxy")].map(
      (url) => url || of("all_proxy"),
    );
    this.#parent = resolveParentProxy({ http, https, noProxy: of("no_proxy") });
    this.#guard = createResolvedAddressGuard({ allowedDomains: policy.network.allowed });
  }

  /** The user's proxy for a host, if they have one. */
  parentFor(host: string, isHttps: boolean): URL | undefined {
    if (!this.#parent || shouldBypassParentProxy(this.#parent, host)) return undefined;
    return selectParentProxyUrl(this.#parent, { isHttps });
  }

  async dial({ host, port }: Target, parent = this.parentFor(host, true)): Promise<Socket> {
    const socket = await (parent
      ? connectViaParentProxy(parent, host, port)
      : this.direct({ host, port }));
    return socket.setNoDelay();
  }

  direct = ({ host, port }: Target) => dialDirect(host, port, this.#guard.lookupFor(port));

  /** Most hosts pass with Node's own authorities, which spares reading the system's. */
  async dialTls(target: Target): Promise<Socket> {
    const { host } = target;
    const socket = await this.dial(target);
    const secureContext = this.#wideTrust;
    const secure = connect({
      socket,
      host,
      servername: isIP(host) ? undefined : host,
      secureContext,
      ALPNProtocols: ["http/1.1"],
    });
    try {
      await once(secure, "secureConnect");
      return secure;
    } catch (error) {
      socket.destroy();
      if (secureContext || !secure.authorizationError) throw error;
      this.#wideTrust ??= createSecureContext({ ca: allAuthorities(this.policy.networkEnv) });
      return this.dialTls(target);
    }
  }
}
