import { mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { orUndefined } from "@anyagent/core/internal";
import { hold, holderOf, letGo } from "@anyagent/workspace/internal";

const succeeds = (work: () => void) => orUndefined(() => work() ?? true) ?? false;

/** A folder can be renamed onto an empty one, and onto no other. */
function tryLock(lock: string): boolean {
  const holder = orUndefined(() => holderOf(lock));
  if (holder) return !holder.isRunning && succeeds(holder.takeOver);
  mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
  const draft = mkdtempSync(`${lock}-`);
  hold(draft);
  const isOurs = succeeds(() => renameSync(draft, lock));
  rmSync(draft, { recursive: true, force: true });
  return isOurs;
}

/** Waits for its turn among all runs on this machine, and gives the function that ends it. */
export async function takeLock(stores: string, name: string): Promise<() => void> {
  const lock = join(stores, "locks", name);
  while (!tryLock(lock)) await sleep(50);
  let isHeld = true;
  return () => {
    if (isHeld) letGo(lock);
    isHeld = false;
  };
}
