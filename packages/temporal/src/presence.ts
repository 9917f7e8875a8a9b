import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@temporalio/client";
import { agentQueue, type BatchInfo } from "./protocol.js";
import { heartbeatsOf, pollersOf } from "./server.js";

export const workerName = () => `${process.pid}@${hostname()}`;

/**
 * A worker with no free slot stops polling its agent's queue, and would seem to be gone. It always
 * polls the fleet's queue, so its identity there lists its agents.
 */
export const workerIdentity = (agents: string[]) => `${workerName()} serves ${agents.join(" ")}`;

/** The agents that the fleet's workers say they have. */
export async function announcedAgents(client: Client, fleet: string): Promise<string[]> {
  const identities = await pollersOf(client, fleet, "workflow");
  const agents = identities.flatMap((identity) => identity.split(" serves ")[1]?.split(" ") ?? []);
  return [...new Set(agents)].sort();
}

export async function isServed(client: Client, { fleet, id }: BatchInfo, agent: string) {
  return (
    (await announcedAgents(client, fleet)).includes(agent) ||
    // A worker that its user put together announces nothing.
    (await pollersOf(client, agentQueue(fleet, agent), "activity")).length > 0 ||
    (await heartbeatsOf(client, id)).some((job) => job.agent === agent)
  );
}

/** Resolves once `isPresent` has been false for `waitMs` on end. */
export async function absence(
  isPresent: () => Promise<boolean>,
  waitMs: number,
  signal: AbortSignal,
): Promise<void> {
  for (let seenAt = Date.now(); ; ) {
    if (await isPresent()) seenAt = Date.now();
    else if (Date.now() - seenAt >= waitMs) return;
    await sleep(Math.min(waitMs / 4, 15_000), undefined, { signal });
  }
}
