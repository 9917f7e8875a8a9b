import { readdirSync } from "node:fs";
import { wiring } from "@anyagent/adapter-claude-code/testing";
import { startBatch } from "@anyagent/temporal";
import { expect, test } from "vitest";
import { environmentWith } from "../../../test/program.js";
import { testBed } from "../../../test/real-cli.js";
import { processesUsing } from "../../testing/src/processes.js";
import { collect, eventually, useFleet } from "./fleet.js";

const fleet = useFleet();

/** A worker that finds the real CLI by itself, and has a scripted model of its own. */
async function machine(name, steps) {
  const bed = await testBed(wiring, steps);
  const worker = await fleet.worker({ fleet: name, jobsPerAgent: 1 }, environmentWith(bed, wiring));
  const commands = () => processesUsing("", worker.workDir).map(({ command }) => command);
  const sleeping = () => eventually(() => expect(commands()).toContain("sleep 600 "));
  return { ...worker, bed, commands, sleeping };
}

const stuck = [{ shell: "echo junk > junk.txt; setsid sleep 601 >/dev/null 2>&1 & sleep 600" }];

test("when a worker is killed, each job still has one result and no agent process is left", async () => {
  const commit = "git -c user.name=a -c user.email=a@example.invalid commit -qm Migrate";
  const work = [
    { shell: `echo migrated > new.txt; git add .; ${commit}` },
    { say: "The key is dummy-key-for-tests." },
  ];
  const [doomed, survivor] = await Promise.all([
    machine("kill", stuck),
    machine("kill", [...work, ...work, ...work]),
  ]);
  const repo = fleet.repository();
  const jobs = [0, 1, 2].map((n) => ({ repo, agent: "claude", prompt: `Migrate part ${n}.` }));
  const options = { fleet: "kill", heartbeatTimeoutMs: 10_000 };
  const batch = await startBatch(fleet.client, jobs, options);

  await doomed.sleeping();
  doomed.child.kill("SIGKILL");
  const results = await collect(batch.results());

  expect(results).toMatchObject(jobs.map((_, index) => ({ index, status: "succeeded" })));
  expect(results.map(({ attempt }) => attempt).sort()).toEqual([1, 1, 2]);
  expect(await batch.progress()).toMatchObject({ total: 3, succeeded: 3, failed: 0 });
  for (const result of results) {
    expect(result.worker).toMatch(new RegExp(`^${survivor.child.pid}@`));
    expect(readdirSync(fleet.applied(repo, result))).toEqual([".git", "README.md", "new.txt"]);
  }
  const asked = survivor.bed.model.requests.map(({ text }) => /part (\d)/.exec(text)[1]);
  expect(asked.sort().join("")).toBe("001122");
  expect([...doomed.bed.processes(), ...doomed.commands(), ...survivor.commands()]).toEqual([]);

  const histories = await fleet.histories(batch.id, 5);
  expect(histories.filter((text) => text.includes("The key is [redacted]"))).toHaveLength(3);
  expect(histories.join()).not.toContain("dummy-key-for-tests");
});

test("a cancelled batch has ended the agent's whole process tree", async () => {
  const worker = await machine("cancel", stuck);
  const job = { repo: fleet.repository(), agent: "claude-code", prompt: "Wait." };
  const batch = await startBatch(fleet.client, [job, job], { fleet: "cancel" });
  await worker.sleeping();
  await eventually(async () =>
    expect(await batch.progress()).toMatchObject({ failed: 0, running: [{ lastTool: "bash" }] }),
  );
  await batch.cancel();
  expect(worker.commands()).toEqual([]);
  expect(readdirSync(worker.workDir)).toEqual([]);
  expect(await collect(batch.results())).toMatchObject([
    { status: "cancelled" },
    { status: "cancelled" },
  ]);
});

test("a job runs in its worker's sandbox, and cannot loosen it", async () => {
  const bed = await testBed(wiring, []);
  const outside = bed.folder("outside");
  bed.model.script([
    { shell: `git switch -qc work && echo made > new.txt; touch ${outside}/escaped` },
    { say: "Done." },
  ]);
  const defaults = { sandbox: true, trustProject: false };
  await fleet.worker({ fleet: "sandbox", defaults }, environmentWith(bed, wiring));
  const job = { repo: fleet.repository(), agent: "claude-code", prompt: "Work." };
  const jobs = [job, { ...job, options: { sandbox: false } }];
  const results = await collect(
    (await startBatch(fleet.client, jobs, { fleet: "sandbox" })).results(),
  );
  const [held, loose] = results.sort((a, b) => a.index - b.index);
  expect(readdirSync(fleet.applied(job.repo, held))).toEqual([".git", "README.md", "new.txt"]);
  expect(readdirSync(outside)).toEqual([]);
  expect(loose.error.message).toContain("can only tighten");
});
