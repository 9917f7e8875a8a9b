import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import type { LocalServer, Policy } from "../policy.js";
import { declineUpgrade } from "./upgrades.js";

/** The proxy cannot see into a tunnel, so a local provider's requests get their keys here. */
async function startKeyRelay({ host, port }: LocalServer, keys: Policy["keys"]) {
  const withKeys = (text: string) =>
    keys.reduce((swapped, { key, standIn }) => swapped.replaceAll(standIn, () => key), text);
  const relay = createServer({ requestTimeout: 0 }, (incoming, outgoing) => {
    const { method, url: path } = incoming;
    const headers = incoming.rawHeaders.map(withKeys);
    const target = { host: host.replace(/[[\]]/g, ""), port, method, path, headers, agent: false };
    const forwarded = request(target, (answer) => {
      outgoing.writeHead(answer.statusCode ?? 502, answer.rawHeaders).flushHeaders();
      pipeline(answer, outgoing, () => {});
    });
    forwarded.on("error", () => outgoing.destroy());
    outgoing.on("close", () => forwarded.destroy());
    incoming.pipe(forwarded);
  });
  relay.on("upgrade", (_request, socket) => declineUpgrade(socket));
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return `127.0.0.1:${(relay.address() as AddressInfo).port}`;
}

/** Shell commands that listen on a port inside, and tunnel each connection through the proxy. */
function tunnel({ host, port }: LocalServer, target: string): string {
  const listen = host === "[::1]" ? `TCP6-LISTEN:${port}` : `TCP4-LISTEN:${port}`;
  const proxy = `PROXY:127.0.0.1:${target},proxyport=3128,proxyauth=srt:${SandboxManager.getProxyAuthToken()},nodelay`;
  const listening = `:${port.toString(16).toUpperCase().padStart(4, "0")} 0*:0000 0A`;
  return `(socat '${listen},fork,reuseaddr,nodelay' '${proxy}' </dev/null >/dev/null 2>&1 &)
for _ in {1..500}; do grep -qs '${listening}' /proc/net/tcp{,6} && break; sleep 0.005; done`;
}

/**
 * On Linux the sandbox has a loopback of its own, which programs never leave by a proxy. This
 * gives the commands that put each allowed server of the host's on it.
 */
export async function forwardLocalServers({ network, keys }: Policy): Promise<string[]> {
  return Promise.all(
    network.local.map(async (server) => {
      if (!server.takesKeys || keys.length === 0)
        return tunnel(server, `${server.host}:${server.port}`);
      const relay = await startKeyRelay(server, keys);
      SandboxManager.getConfig()?.network.allowedDomains.push(relay);
      return tunnel(server, relay);
    }),
  );
}
