import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Adapter,
  type AgentOptions,
  type Capability,
  create as createAgent,
  type Wiring,
} from "@anyagent/core";
import { type CreateAgent, openTestBed, type TestBed } from "../test-bed.js";
import { answers } from "./answers.js";
import { approvals } from "./approvals.js";
import { basics } from "./basics.js";
import { type Case, eventsOf, fileOrKind } from "./case.js";
import { watchDiffs } from "./diffs.js";
import { edits } from "./edits.js";
import { failures } from "./failures.js";
import { finishing } from "./finishing.js";
import { hangs } from "./hangs.js";
import { limits } from "./limits.js";
import { live } from "./live.js";
import { livedInHomes } from "./lived-in-homes.js";
import { longOutput } from "./long-output.js";
import { asOf, refusedAsOutdated, wiringAsOf } from "./old-release.js";
import { options } from "./options.js";
import { pastSessions } from "./past-sessions.js";
import { progress } from "./progress.js";
import { questions } from "./questions.js";
import { readOnly } from "./read-only.js";
import { readiness } from "./readiness.js";
import { reasons } from "./reasons.js";
import { requestOptions } from "./request-options.js";
import { assertHistoryIsWhatWasLive } from "./same-history.js";
import { sandbox } from "./sandbox.js";
import { schemas } from "./schemas.js";
import { sessions } from "./sessions.js";
import { steering } from "./steering.js";
import { assertStreamsEndWithTheAnswer } from "./streams.js";
import { plantSecrets } from "./sweep.js";
import { turns } from "./turns.js";
import { untrustedProject } from "./untrusted-project.js";
import { type WatchedRun, watchRuns } from "./watched-runs.js";

/** One promise, as a test for any runner: `for (const { name, run } of cases) test(name, run)`. */
export interface ConformanceCase {
  name: string;
  /** The capabilities that it tests, by which a runner can pick cases. */
  needs: Capability[];
  run(): Promise<void>;
}

/** Options for {@link conformance}. */
export interface ConformanceOptions {
  /** The CLI's executable. */
  bin?: string;
  /** Its version, if that is too old for some capabilities. Those must then be refused. */
  version?: string;
  /** Keeps only the core cases, and those of permissions, secrets, resume, lived-in homes, `check()`, `until` and stopping. */
  brief?: boolean;
  /** Makes each agent in place of `create`, to check that a wrapper keeps the adapter's promises. */
  create?: CreateAgent;
}

async function assertNoProcessLeft({ processes }: TestBed): Promise<void> {
  for (let waited = 0; waited < 5000 && processes().length > 0; waited += 50) await sleep(50);
  assert.deepEqual(processes(), [], "Processes were left running.");
}

function assertNoWarnings(runs: WatchedRun[], { model }: TestBed): void {
  // A CLI may rightly say that it does not know the scripted model.
  const isAboutTheModel = (message: string) =>
    model.requests.some((request) => request.model && message.includes(request.model));
  const warnings = runs
    .flatMap(({ events }) => eventsOf(events, "warning"))
    .filter(({ message }) => !isAboutTheModel(message));
  assert.deepEqual(warnings, [], "A run warned, though the caller gave no cause.");
}

/** Runs one case, and closes the bed. */
export async function runCase(
  { run, quiet }: Case,
  wiring: Wiring,
  bed: TestBed,
  { sweep, version, create = createAgent }: ConformanceOptions & { sweep?(): void } = {},
): Promise<void> {
  const facts = wiring.conformance;
  const settings = () =>
    facts.settingsFiles.map((name) => {
      const text = fileOrKind(join(bed.model.home, name));
      return [name, facts.meaningOf?.(name, text) ?? text];
    });
  let before = settings();
  const watch = watchRuns(bed, create);
  const can = (capability: Capability) =>
    Boolean(asOf(bed.agent.adapter, version).capabilities[capability]);
  const diffs = watchDiffs(watch.bed, can("diffs"));
  try {
    await run({
      ...diffs.bed,
      wiring,
      facts,
      create: watch.create,
      adapter: bed.agent.adapter,
      can,
      script: (...steps) => bed.model.script(steps),
      told: () => bed.model.requests.at(-1)?.text ?? "",
      acceptSettings: () => {
        before = settings();
      },
    });
    await bed.closeSessions();
    assert.deepEqual(bed.model.rejections, [], "The real API would reject the CLI's history.");
    const runs = await watch.ended();
    assertStreamsEndWithTheAnswer(runs);
    if (quiet) assertNoWarnings(runs, bed);
    await assertHistoryIsWhatWasLive(runs, can, facts);
    diffs.assertAllAreTrue();
    for (const [index, [name, now]] of settings().entries()) {
      const was = before[index]?.[1];
      const change = `from ${JSON.stringify(was)} to ${JSON.stringify(now)}`;
      const advice = "If that changes no setting, give the wiring `conformance.meaningOf`.";
      assert.deepEqual(now, was, `The run changed ~/${name} ${change}. ${advice}`);
    }
    if (process.platform === "linux") await assertNoProcessLeft(bed);
    sweep?.();
  } finally {
    await bed.close();
  }
}

async function runOnCli(
  each: Case,
  wiring: Wiring,
  options: AgentOptions,
  { version, create }: ConformanceOptions,
): Promise<void> {
  if (!wiring.conformance.faults || each.model) {
    const bed = await openTestBed(wiring, [], options, { ...each.model, create });
    return runCase(each, wiring, bed, { version, create });
  }
  const planted = await plantSecrets(wiring, { withMcp: !each.bare });
  try {
    const env = { ...planted.options.env, ...options.env };
    const defaults = { ...planted.options, ...options, env };
    const bed = await openTestBed(wiring, [], defaults, { key: planted.key, create });
    await runCase(each, wiring, bed, { sweep: planted.watch(bed), version, create });
  } finally {
    planted.close();
  }
}

const withoutWarnings = (cases: Case[]) => cases.map((each): Case => ({ ...each, quiet: true }));

/** The cases that apply to a wiring. */
export function casesFor(wiring: Wiring, capabilities = wiring.adapter().capabilities): Case[] {
  const facts = wiring.conformance;
  const faults = facts.faults ? [answers, reasons, turns, hangs] : [];
  return [
    withoutWarnings(basics),
    withoutWarnings(requestOptions(capabilities)),
    withoutWarnings(options),
    readOnly({ facts }),
    untrustedProject({ facts }),
    livedInHomes({ facts }),
    readiness({ facts }),
    sandbox({ facts }),
    withoutWarnings(schemas),
    sessions,
    failures,
    withoutWarnings(finishing),
    limits,
    live,
    approvals,
    withoutWarnings(steering),
    withoutWarnings(questions),
    pastSessions,
    edits,
    withoutWarnings(progress),
    withoutWarnings(longOutput),
    ...faults,
  ]
    .flat()
    .filter(({ needs = [] }) => needs.every((capability) => capabilities[capability]))
    .filter(({ appliesTo }) => !appliesTo || appliesTo(wiring));
}

/** Whether the brief suite keeps the case on every model. */
const isNeverLeftOut = ({ needs = [], safeguard }: Case) =>
  safeguard || needs.includes("approvals") || needs.includes("resume");

function isEssential(each: Case, { conformance: facts }: Wiring): boolean {
  const kept = [readOnly, untrustedProject, livedInHomes, readiness, sandbox].flatMap((make) =>
    make({ facts }),
  );
  const isKept = [...kept, ...finishing].some(({ name }) => name === each.name);
  return each.core || each.name.startsWith("abort") || isKept || isNeverLeftOut(each);
}

function warnOfNoFaults({ meta }: Adapter): void {
  process.emitWarning(
    `The wiring of ${meta.id} has no "conformance.faults", so the suite leaves out every case ` +
      "with a misbehaving model or MCP server, and does not sweep for secrets.",
    { code: "ANYAGENT_NO_FAULTS" },
  );
}

/**
 * The cases that check an adapter's promises on its real CLI, chosen by the capabilities that it
 * declares. After each, the user's settings must be unchanged and, on Linux, no process left.
 * With `faults` in the wiring, each also runs behind a proxy, and no secret may be left anywhere.
 * Without `faults`, a process warning says what is left out.
 */
export function conformance(
  given: Wiring,
  { bin, version, brief, create }: ConformanceOptions = {},
): ConformanceCase[] {
  const wiring = wiringAsOf(given, version);
  const { options, faults } = wiring.conformance;
  if (!faults) warnOfNoFaults(wiring.adapter());
  const adapter = asOf(wiring.adapter(), version);
  const applicable = (on: Wiring) =>
    casesFor(on, adapter.capabilities).filter((each) => !brief || isEssential(each, on));
  const test = (each: Case, on: Wiring, model?: string): ConformanceCase => ({
    name: model ? `${each.name}, on ${model}` : each.name,
    needs: each.needs ?? [],
    run: () =>
      runOnCli(
        each,
        on,
        { ...options, ...each.options, ...(model && { model }), bin },
        { version, create },
      ),
  });
  const onOtherModels = (faults?.otherModels ?? []).flatMap(({ option, tools }) => {
    const other = { ...wiring, tools: { ...wiring.tools, ...tools } };
    return applicable(other)
      .filter((each) => each.core && (!brief || isNeverLeftOut(each)))
      .map((each) => test(each, other, option));
  });
  return [
    ...[...applicable(wiring), ...refusedAsOutdated(adapter.lacking)].map((each) =>
      test(each, wiring),
    ),
    ...onOtherModels,
  ];
}
