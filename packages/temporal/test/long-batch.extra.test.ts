import { startBatch } from "@anyagent/temporal";
import { expect, test } from "vitest";
import { collect, useFleet } from "./fleet.js";
import { mockJob, write } from "./mock-job.js";

const fleet = useFleet();

test("1,000 jobs each get their own result, in histories that Temporal does not warn about", {
  timeout: 600_000,
}, async () => {
  const options = { mock: true, jobsPerAgent: 4 };
  await Promise.all([fleet.worker(options), fleet.worker(options)]);
  const repo = fleet.repository();
  // Together, both the prompts and the answers are over the limit for a payload.
  const answers = Array.from({ length: 1000 }, (_, n) => `Job ${n}.`.padEnd(3000, "x"));
  // Most only read, which spares a dozen runs of git each.
  const edits = (n) => n % 25 === 0;
  const jobs = answers.map((say, n) =>
    edits(n)
      ? mockJob(repo, [write(`${n}.txt`, "new\n"), { say }])
      : { ...mockJob(repo, [{ say }]), options: { readOnly: true } },
  );
  const batch = await startBatch(fleet.client, jobs, { concurrency: 50 });

  const results = await collect(batch.results());
  expect(results.map(({ text }) => text)).toEqual(answers);
  for (const [n, { patch }] of results.entries())
    expect(patch.includes(`b/${n}.txt`)).toBe(edits(n));
  expect(await batch.progress()).toMatchObject({ total: 1000, succeeded: 1000, failed: 0 });
  const runs = await collect(fleet.client.workflow.list({ query: `WorkflowId = "${batch.id}"` }));
  expect(runs).toHaveLength(2);
  for (const { runId } of runs) {
    const { historyLength, historySize } = await fleet.client.workflow
      .getHandle(batch.id, runId)
      .describe();
    expect(historyLength).toBeLessThan(10_240);
    expect(historySize).toBeLessThan(10_000_000);
  }
});
