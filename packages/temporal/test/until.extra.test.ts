import { readdirSync } from "node:fs";
import { join } from "node:path";
import { startBatch } from "@anyagent/temporal";
import { expect, test } from "vitest";
import { lacksSandbox } from "../../../test/real-cli.js";
import { collect, useFleet } from "./fleet.js";
import { mockJob, write } from "./mock-job.js";

const fleet = useFleet();
const say = { say: "Done." };
const spend = [write("a.txt", "a\n"), { ...write("b.txt", "b\n"), times: 5 }, say];
const sh = (line) => ["sh", "-c", line];

test("a job's check and limits decide it, once, and leave a patch and no backup", async () => {
  const [repo, state] = [fleet.repository(), fleet.folder()];
  const env = { DEPLOY_TOKEN: "token-from-the-environment", XDG_STATE_HOME: state };
  await fleet.worker({ mock: true, defaults: { maxTokens: 10_000 } }, env);
  const job = (steps, options) => ({ ...mockJob(repo, steps), options });
  const until = { check: sh("grep main README.md && test -f a.txt"), protect: ["README.md"] };
  const prices = { m: { input: 1e6, output: 1e6 } };
  const batch = await startBatch(fleet.client, [
    job([write("README.md", "cheat\n"), write("a.txt", "a\n"), say], { until }),
    job([write("a.txt", "a\n"), say], { until: { check: sh("env; false"), attempts: 1 } }),
    job([write("a.txt", "a\n"), { hang: true }], { timeoutMs: 2000 }),
    job(spend, { maxTokens: 150 }),
    job(spend, { model: "m", prices, maxCostUsd: 150 }),
    job([say], { maxTokens: 20_000 }),
    job([say], { until: { check: ["no-such-check"] } }),
  ]);
  const results = await collect(batch.results());
  const patch = expect.stringContaining("+a");
  const failed = (reason) => ({ status: "failed", attempt: 1, patch, error: { reason } });
  const refused = { attempt: 1, error: { code: "InvalidOptions" } };
  expect(results).toMatchObject([
    { status: "succeeded", patch },
    ...["check-failed", "limit", "limit", "limit"].map(failed),
    refused,
    refused,
  ]);
  expect(results[0].patch).not.toContain("cheat");
  expect(results[1].error.message).toContain("DEPLOY_TOKEN=[redacted]");
  expect(readdirSync(join(state, "anyagent", "kept"))).toEqual([]);
});

test.skipIf(lacksSandbox)(
  "a job's check runs in its worker's sandbox, without its secrets",
  async () => {
    const [repo, outside] = [fleet.repository(), fleet.folder()];
    const defaults = { sandbox: true, env: { FROM_DEFAULTS_KEY: "key-from-the-defaults" } };
    const options = { mock: true, fleet: "confined", defaults };
    await fleet.worker(options, { DEPLOY_TOKEN: "token-from-the-environment" });
    const check = sh(`touch ${outside}/file; echo "has:$DEPLOY_TOKEN$FROM_DEFAULTS_KEY."; false`);
    const job = { ...mockJob(repo, [say]), options: { until: { check, attempts: 1 } } };
    const batch = await startBatch(fleet.client, [job], { fleet: "confined" });
    const [{ error }] = await collect(batch.results());
    expect(error).toMatchObject({
      reason: "check-failed",
      message: expect.stringContaining("has:."),
    });
    expect(readdirSync(outside)).toEqual([]);
  },
);
