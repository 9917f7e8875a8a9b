import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Wiring } from "@anyagent/core";
import { openTestBed, type TestBed } from "../test-bed.js";
import { approvals } from "./approvals.js";
import { basics } from "./basics.js";
import { type Case, fileOrKind } from "./case.js";
import { failures } from "./failures.js";
import { live } from "./live.js";
import { options } from "./options.js";
import { readOnly } from "./read-only.js";
import { schemas } from "./schemas.js";
import { sessions } from "./sessions.js";

/** One promise, as a test for any runner: `for (const { name, run } of cases) test(name, run)`. */
export interface ConformanceCase {
  name: string;
  run(): Promise<void>;
}

async function assertNoProcessLeft({ processes }: TestBed): Promise<void> {
  for (let waited = 0; waited < 5000 && processes().length > 0; waited += 50) await sleep(50);
  assert.deepEqual(processes(), [], "Processes were left running.");
}

/** Runs one case, and closes the bed. */
export async function runCase({ run }: Case, wiring: Wiring, bed: TestBed): Promise<void> {
  const facts = wiring.conformance;
  const settings = () =>
    facts.settingsFiles.map((name) => [name, fileOrKind(join(bed.model.home, name))]);
  let before = settings();
  try {
    await run({
      ...bed,
      wiring,
      facts,
      adapter: bed.agent.adapter,
      script: (...steps) => bed.model.script(steps),
      told: () => bed.model.requests.at(-1)?.text ?? "",
      acceptSettings: () => {
        before = settings();
      },
    });
    await bed.closeSessions();
    assert.deepEqual(settings(), before);
    if (process.platform === "linux") await assertNoProcessLeft(bed);
  } finally {
    await bed.close();
  }
}

export function casesFor(wiring: Wiring): Case[] {
  const { capabilities } = wiring.adapter();
  const hostile = readOnly({ facts: wiring.conformance });
  return [basics, options, hostile, schemas, sessions, failures, live, approvals]
    .flat()
    .filter(({ needs = [] }) => needs.every((capability) => capabilities[capability]));
}

/**
 * The cases that check an adapter's promises on its real CLI, chosen by the capabilities that it
 * declares. After each, the user's settings must be unchanged and, on Linux, no process left.
 */
export function conformance(wiring: Wiring, { bin }: { bin?: string } = {}): ConformanceCase[] {
  const openBed = () => openTestBed(wiring, [], { ...wiring.conformance.options, bin });
  return casesFor(wiring).map((each) => ({
    name: each.name,
    run: async () => runCase(each, wiring, await openBed()),
  }));
}
