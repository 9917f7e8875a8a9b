import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getBatch, startBatch } from "@anyagent/temporal";
import { beforeAll, describe, expect, test } from "vitest";
import { settleResult, writeJobs } from "../src/records.js";
import { argumentsOf } from "../src/server.js";
import { collect, eventually, git, textOf, useFleet } from "./fleet.js";
import { mockJob, write } from "./mock-job.js";

const fleet = useFleet();
const secrets = ["token-from-the-environment", "key-from-the-defaults", "password-in-git-config"];
const repo = fleet.repository();
let workDir = "";

beforeAll(async () => {
  const config = join(fleet.folder(), "gitconfig");
  const rewrite = (from, to) => git(repo, ["config", "-f", config, `url.${to}.insteadOf`, from]);
  // A path that git will quote in its error.
  rewrite("file:///private/", `file:///missing/https://me:${secrets[2]}@host/`);
  rewrite("file:///rewritten/", `ext::touch ${repo}/ran `);
  git(repo, ["config", "-f", config, "protocol.allow", "always"]);
  const worker = await fleet.worker(
    { mock: true, jobsPerAgent: 20, defaults: { env: { FROM_DEFAULTS_KEY: secrets[1] } } },
    { DEPLOY_TOKEN: secrets[0], GIT_CONFIG_GLOBAL: config },
  );
  workDir = worker.workDir;
});

const start = (jobs, options = {}) => startBatch(fleet.client, jobs, options);
const run = async (jobs, options = {}) => collect((await start(jobs, options)).results());
const done = [{ say: "Done." }];
const hang = [write("a.txt", "a\n"), { hang: true }];

describe.concurrent("a batch", () => {
  test("gives text, JSON, usage and a patch, and one failure spoils no other job", async () => {
    const schema = { type: "object", properties: { files: { type: "number" } } };
    const batch = await start([
      mockJob(repo, [write("new.txt", "né\n"), { say: "Added." }]),
      mockJob(repo, [write("half.txt", "half\n"), { fail: "limit" }]),
      { ...mockJob(repo, [{ json: { files: 1 } }]), options: { schema } },
    ]);
    const [edited, failed, typed] = await collect(
      (await getBatch(fleet.client, batch.id)).results(),
    );
    expect(edited).toMatchObject({
      format: 1,
      index: 0,
      status: "succeeded",
      text: "Added.",
      commit: git(repo, ["rev-parse", "HEAD"]),
      usage: { inputTokens: 200, outputTokens: 20 },
    });
    expect(readFileSync(join(fleet.applied(repo, edited), "new.txt"), "utf8")).toBe("né\n");
    expect(failed).toMatchObject({ status: "failed", patch: expect.stringContaining("+half") });
    expect(typed).toMatchObject({ status: "succeeded", json: { files: 1 }, patch: "" });
    expect(await batch.progress()).toMatchObject({ total: 3, succeeded: 2, failed: 1 });
    expect(existsSync(join(repo, "new.txt"))).toBe(false);
  });

  test("starts from a branch, a tag, a commit or a pull request's ref", async () => {
    const source = fleet.repository();
    const commit = (message) =>
      git(source, ["commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", message]);
    const refs = {
      "refs/heads/next": "next",
      "refs/tags/v1": "v1",
      "refs/pull/7/head": "refs/pull/7/head",
    };
    const commits = Object.keys(refs).map((name) => {
      git(source, ["update-ref", name, commit(name)]);
      return git(source, ["rev-parse", name]);
    });
    const names = [...Object.values(refs), commits[0].slice(0, 10), "absent"];
    const results = await run(names.map((ref) => ({ ...mockJob(source, done), ref })));
    expect(results.map((result) => result.commit)).toEqual([...commits, commits[0], undefined]);
    expect(results[4]).toMatchObject({ attempt: 1, error: { reason: "clone" } });
  });

  test("retries what may pass, and not auth or bad options", async () => {
    const results = await run(
      [
        mockJob(repo, [write("junk.txt", "junk\n"), { fail: 500 }], done),
        mockJob(repo, [{ fail: 500 }]),
        mockJob(repo, [{ fail: "auth" }], done),
        { ...mockJob(repo, done), options: { maxTurns: -1 } },
      ],
      { attempts: 2 },
    );
    expect(results).toMatchObject([
      { status: "succeeded", attempt: 2, patch: "" },
      { status: "failed", attempt: 2 },
      { attempt: 1, error: { reason: "auth" } },
      { attempt: 1, error: { code: "InvalidOptions" } },
    ]);
  });

  test("retries a rate limit at retryAt, without using up an attempt", async () => {
    const limited = (retryAfterSeconds) => [{ fail: "rate-limit", retryAfterSeconds }];
    const [brief] = await run([mockJob(repo, limited(1), limited(1), done)], { attempts: 1 });
    expect(brief).toMatchObject({ status: "succeeded", attempt: 3 });

    const batch = await start([mockJob(repo, limited(7200))]);
    const waiting = await eventually(async () => {
      const { raw } = await fleet.client.workflow.getHandle(batch.id).describe();
      return raw.pendingActivities.find(({ lastFailure }) => lastFailure) ?? Promise.reject();
    });
    const wait = waiting.nextAttemptScheduleTime.seconds - waiting.lastAttemptCompleteTime.seconds;
    expect(wait / 3600).toBeCloseTo(2, 1);
    await batch.cancel();
  });

  test("stops a job at jobTimeoutMs, and keeps its work", async () => {
    const [result] = await run([mockJob(repo, hang)], { jobTimeoutMs: 10_000 });
    expect(result).toMatchObject({ attempt: 1, error: { reason: "timeout" } });
    expect(result.patch).toContain("+a");
  });

  test("keeps to its concurrency, shows progress, and keeps finished results when cancelled", async () => {
    const jobs = [done, hang, hang, done].map((steps) => mockJob(repo, steps));
    const batch = await start(jobs, { concurrency: 2 });
    const job = { agent: "mock", phase: "running", toolCalls: 1, lastTool: "write" };
    await eventually(async () =>
      expect(await batch.progress()).toMatchObject({
        succeeded: 1,
        running: [1, 2].map((index) => ({ ...job, index })),
      }),
    );
    expect(await batch.result(3)).toBeUndefined();
    await expect(start(jobs, { id: batch.id })).rejects.toThrow("still running");
    await batch.cancel();
    const statuses = (await collect(batch.results())).map(({ status }) => status);
    expect(statuses).toEqual(["succeeded", "cancelled", "cancelled", "cancelled"]);
  });

  test("fails the jobs of an agent that no worker has, and says which they have", async () => {
    const stray = { ...mockJob(repo, done), agent: "codx" };
    const results = await run([stray, mockJob(repo, done), stray], {
      workerWaitMs: 1000,
      concurrency: 1,
    });
    const error = {
      reason: "no-worker",
      message: expect.stringMatching(/"codx".*They have: mock/),
    };
    expect(results).toMatchObject([{ error }, { status: "succeeded" }, { error }]);

    const waiting = await start([stray]);
    expect((await waiting.progress()).unserved).toEqual(["codx"]);
    await waiting.cancel();
  });

  test("does not wait for ever on a fleet with no worker at all", async () => {
    const batch = await start([mockJob(repo, done)], { fleet: "empty", workerWaitMs: 1000 });
    await expect(batch.progress()).rejects.toThrow('No worker serves the fleet "empty"');
    await expect(collect(batch.results())).rejects.toMatchObject({ reason: "stalled" });
  });

  test("carries a 5 MB prompt, patch and answer whole, in payloads that Temporal does not warn about", async () => {
    const content = `${randomBytes(3_750_000).toString("base64").replace(/.{99}/g, "$&é\n")}\n`;
    const text = "ünïcödé ".repeat(300_000).trim();
    const batch = await start([mockJob(repo, [write("big.txt", content), { say: text }])]);
    const [result] = await collect(batch.results());
    expect(result.patch.length).toBeGreaterThan(5_000_000);
    expect(result.text === text).toBe(true);
    expect(readFileSync(join(fleet.applied(repo, result), "big.txt"), "utf8") === content).toBe(
      true,
    );
    for (const history of await fleet.histories(batch.id, 70)) {
      expect(Buffer.byteLength(history)).toBeLessThan(256_000);
    }
  });

  test("lets no secret into any history, heartbeat or failure", async () => {
    const schema = { type: "object" };
    const batch = await start(
      [
        mockJob(repo, [{ say: "It is $SECRET and $DEFAULT." }]),
        mockJob(repo, [write("a.txt", "key=$SECRET\n"), ...done]),
        mockJob(repo, [write("a.bin", "\0$SECRET"), ...done]),
        { ...mockJob(repo, [{ json: { $SECRET: ["$DEFAULT"] } }]), options: { schema } },
        mockJob(repo, [{ fail: 500, message: "Bad $SECRET" }]),
        mockJob("file:///private/app", done),
        mockJob(
          repo,
          [{ fail: 500, message: "Bad $DEFAULT" }],
          [{ tool: { name: "$SECRET" } }, { hang: true }],
        ),
      ],
      { attempts: 2 },
    );
    const pending = await eventually(async () => {
      const running = [{ lastTool: "[redacted]" }];
      expect(await batch.progress()).toMatchObject({ succeeded: 1, failed: 5, running });
      return textOf((await fleet.client.workflow.getHandle(batch.id).describe()).raw);
    });
    await batch.cancel();
    const results = await collect(batch.results());
    const error = { reason: "secret", message: expect.stringContaining("DEPLOY_TOKEN") };
    expect(results.slice(0, 6)).toMatchObject([
      { status: "succeeded", text: "It is [redacted] and [redacted]." },
      { error, patch: expect.stringContaining("+key=[redacted]") },
      { error },
      { error: { reason: "secret" }, json: { "[redacted]": ["[redacted]"] } },
      { error: { message: expect.stringContaining("Bad [redacted]") } },
      { error: { reason: "clone", message: expect.stringContaining("[redacted]@host") } },
    ]);
    expect(results[2].patch).toBeUndefined();

    const stored = [pending, ...(await fleet.histories(batch.id, 8))].join("\n");
    expect(pending).toContain("Bad [redacted]");
    expect(stored).toContain("It is [redacted]");
    for (const secret of secrets) expect(stored).not.toContain(secret);
  });

  test("runs no command for a repo or ref, even one that got past the client", async () => {
    const touch = `touch ${repo}/ran`;
    const jobs = [
      { repo: `ext::${touch}` },
      { ref: `--upload-pack=${touch}` },
      { repo: "file:///rewritten/app" },
    ];
    const model = await start([], { attempts: 1 });
    const [input] = await argumentsOf(fleet.client, "agentBatch", model.id);
    const batch = { ...input.batch, id: "unchecked", key: "unchecked" };
    await writeJobs(
      fleet.client,
      batch,
      jobs.map((job) => ({ ...mockJob(repo, done), ...job })),
    );
    await fleet.client.workflow.start("agentBatch", {
      workflowId: batch.id,
      taskQueue: "anyagent",
      args: [{ batch, agents: ["mock"], routes: [0, 0, 0], counts: { ...input.counts, total: 3 } }],
    });
    expect(await collect((await getBatch(fleet.client, batch.id)).results())).toMatchObject([
      { error: { code: "InvalidOptions" } },
      { error: { code: "InvalidOptions" } },
      { error: { message: expect.stringContaining("transport 'ext' not allowed") } },
    ]);
    expect(existsSync(join(repo, "ran"))).toBe(false);
  });

  test("keeps the first result that is stored for a job", async () => {
    const batch = await start([mockJob(repo, done)]);
    const [first] = await collect(batch.results());
    const [input] = await argumentsOf(fleet.client, "agentBatch", batch.id);
    const late = { ...first, text: "From a worker that was thought dead." };
    expect(await settleResult(fleet.client, input.batch, late)).toEqual(first);
    expect(await batch.result(0)).toEqual(first);
  });

  test("holds its records open, and so safe from retention, until it has closed", async () => {
    const batch = await start([mockJob(repo, hang)]);
    const record = await fleet.client.workflow.start("agentBatchRecord", {
      workflowId: "quick-record",
      taskQueue: "anyagent",
      args: [{ format: 1, batchId: batch.id, waitMs: 200, rest: [] }],
    });
    await eventually(async () => {
      const { events } = await record.fetchHistory();
      expect(events.filter((event) => event.timerFiredEventAttributes).length).toBeGreaterThan(1);
    });
    await batch.cancel();
    await record.result();
  });

  test("in a later format is refused by workers and clients", async () => {
    const options = {
      workflowId: "later",
      taskQueue: "anyagent",
      args: [{ batch: { format: 2 } }],
    };
    await expect(fleet.client.workflow.execute("agentBatch", options)).rejects.toMatchObject({
      cause: { message: expect.stringContaining("format 2") },
    });
    await expect(getBatch(fleet.client, "later")).rejects.toMatchObject({ code: "Parse" });
    await expect(getBatch(fleet.client, "absent")).rejects.toThrow('no batch "absent"');
  });
});

test("no clone is left, whichever way its job ended", () => {
  expect(readdirSync(workDir)).toEqual([]);
});

test("a worker that is shut down hands its job on, without using up an attempt", async () => {
  const options = { mock: true, fleet: "rolling" };
  const leaving = await fleet.worker(options);
  const batch = await start([mockJob(repo, hang, done)], { fleet: "rolling", attempts: 1 });
  await eventually(async () => expect((await batch.progress()).running[0].toolCalls).toBe(1));
  leaving.child.kill("SIGTERM");
  await fleet.worker(options);
  expect(await collect(batch.results())).toMatchObject([
    { status: "succeeded", attempt: 2, patch: "" },
  ]);
  await eventually(() => expect(leaving.child.exitCode).toBe(0));
});

test("after a worker is killed, a job on its last attempt fails, and a batch can still be cancelled", async () => {
  const doomed = await fleet.worker({ mock: true, fleet: "lost" });
  const options = { fleet: "lost", attempts: 1, heartbeatTimeoutMs: 10_000 };
  const jobs = [mockJob(repo, hang, done)];
  const [lost, cancelled] = await Promise.all([
    start(jobs, options),
    // Temporal offers the cancellation to the dead worker for 10 s first.
    start(jobs, { ...options, heartbeatTimeoutMs: 20_000 }),
  ]);
  for (const batch of [lost, cancelled]) {
    await eventually(async () => expect((await batch.progress()).running[0].toolCalls).toBe(1));
  }
  await fleet.worker({ mock: true, fleet: "lost" });
  doomed.child.kill("SIGKILL");
  await cancelled.cancel();
  expect(await collect(lost.results())).toMatchObject([{ error: { reason: "worker-lost" } }]);
  expect(await collect(cancelled.results())).toMatchObject([{ status: "cancelled" }]);
});
