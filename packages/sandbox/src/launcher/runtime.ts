import { existsSync } from "node:fs";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import { isInAny, isInside, statOf } from "../paths.js";
import type { Policy } from "../policy.js";
import { declineUpgradesInRuntime } from "./upgrades.js";
import type { Reporter } from "./warnings.js";

/** The runtime lets every sandbox write here. */
const sharedFolder = "/tmp/claude";

const covers = (pattern: string, host: string) =>
  pattern === host || (pattern.startsWith("*.") && host.endsWith(pattern.slice(1)));

function filesystemOf(policy: Policy, alsoProtected: string[]) {
  const { hidden, writable, sockets } = policy;
  const readable = [...policy.readable, sockets];
  const isCovered = (path: string) =>
    readable.some((folder) => folder !== path && isInside(path, folder) && isInAny(folder, hidden));
  return {
    // It mounts a readable folder over the writable ones inside it, unless those are hidden anew.
    denyRead: [
      ...hidden,
      ...writable.filter((path) => isCovered(path) && statOf(path)?.isDirectory()),
    ],
    allowRead: readable,
    allowWrite: writable,
    denyWrite: [...policy.protected, ...alsoProtected, ...[sharedFolder].filter(existsSync)],
  };
}

/** Starts the runtime's proxy and its watch for blocked writes. */
export async function startRuntime(policy: Policy, alsoProtected: string[], report: Reporter) {
  const { network, keys } = policy;
  const others = network.allowed
    .map((address) => address.replace(/:\d+$/, ""))
    .filter((host) => !network.providers.some((each) => covers(host, each)));
  const opensTls = network.usesTls && keys.length > 0;
  if (opensTls) declineUpgradesInRuntime();
  await SandboxManager.initialize(
    {
      filesystem: filesystemOf(policy, alsoProtected),
      network: {
        allowedDomains: network.allowed,
        deniedDomains: [],
        ...(opensTls && { tlsTerminate: { excludeDomains: others } }),
      },
      credentials: { allowPlaintextInject: true },
      allowPty: true,
    },
    async ({ host, port }) => {
      report.host(host, port);
      return false;
    },
    true,
  );
  SandboxManager.getSandboxViolationStore().subscribe((all) => report.violation(all.at(-1)?.line));
  const registry = SandboxManager.getSentinelRegistry();
  for (const { key, standIn } of keys)
    registry.registerWithSentinel(standIn, standIn, key, network.providers);
  // It would swap them in a request's body too, and so tell the model each key that a command prints.
  registry.sentinelsForHost = () => [];
}
