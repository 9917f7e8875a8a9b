import { invalid, orUndefined, type SandboxOrder } from "@anyagent/core/internal";
import { unique } from "./paths.js";
import type { LocalServer, Network } from "./policy.js";
import { isProxyVariable } from "./variables.js";

const isLocal = ({ hostname }: URL) => ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
const portOf = ({ port, protocol }: URL) => Number(port) || (protocol === "https:" ? 443 : 80);
const addressOf = (url: URL) => `${url.hostname}:${portOf(url)}`;

const webUrls = (texts: string[]) =>
  texts
    .flatMap((text) => orUndefined(() => new URL(text)) ?? [])
    .filter(({ protocol }) => /^https?:$/.test(protocol));

function localServerAt(host: string): LocalServer[] {
  const url = orUndefined(() => new URL(`tcp://${host.toLowerCase()}`));
  if (!url || !isLocal(url)) return [];
  if (url.port) return [{ host: url.hostname, port: Number(url.port), takesKeys: false }];
  throw invalid(`"sandbox.network" needs a port for a server on this machine: "${host}:3000".`);
}

export const proxyVariables = ({ env }: SandboxOrder) =>
  Object.fromEntries(Object.entries(env).filter(([name]) => isProxyVariable(name)));

/** Why the keys would not reach the provider if they were kept outside, if that is so. */
export function obstacleToHiding(order: SandboxOrder): string | undefined {
  const secure = webUrls(order.footprint.providers ?? []).filter(
    ({ protocol }) => protocol === "https:",
  );
  if (secure.some(isLocal)) return "its provider is on this machine and uses TLS";
  const hasProxy = Object.entries(order.env).some(
    ([name, url]) => /^https?_proxy$/i.test(name) && url,
  );
  // The runtime opens its own TLS connections directly.
  return hasProxy && secure.length > 0 ? "its provider is reached through a proxy" : undefined;
}

/** What the sandbox may reach. */
export function networkFor({ footprint, mcp, rules }: SandboxOrder): Network {
  const providers = webUrls(footprint.providers ?? []);
  const servers = webUrls(Object.values(mcp).flatMap((each) => ("url" in each ? each.url : [])));
  const { network: extra = [] } = rules;
  const local = (urls: URL[], takesKeys: boolean) =>
    urls.filter(isLocal).map((url) => ({
      host: url.hostname,
      port: portOf(url),
      takesKeys: takesKeys && url.protocol === "http:",
    }));
  const all = [
    ...local(providers, true),
    ...local(servers, false),
    ...extra.flatMap(localServerAt),
  ];
  // On macOS the sandbox has no loopback of its own, so a local provider is reached by the proxy.
  const proxied = providers.filter((url) => !isLocal(url) || process.platform === "darwin");
  return {
    allowed: unique([...providers, ...servers].map(addressOf).concat(extra)),
    providers: unique(proxied.map(({ hostname }) => hostname)),
    usesTls: proxied.some(({ protocol }) => protocol === "https:"),
    local: all.filter(({ port }, index) => all.findIndex((each) => each.port === port) === index),
    unneeded: footprint.unneededHosts ?? [],
  };
}
