import { expect, test } from "vitest";
import { tighten } from "../src/worker/tighten.js";

const worker = {
  sandbox: { network: ["a.example", "b.example"], read: ["~/.npmrc"] },
  trustProject: false,
};

test.each([
  [{}, worker.sandbox],
  [{ sandbox: true }, worker.sandbox],
  [
    { sandbox: { write: ["docs"], network: ["a.example"] } },
    { write: ["docs"], network: ["a.example"], read: ["~/.npmrc"] },
  ],
  [{ sandbox: { write: [], read: [], network: [] } }, { write: [], read: [], network: [] }],
])("a job with %j runs within its worker's sandbox", (job, sandbox) => {
  expect(tighten(worker, job).sandbox).toEqual(sandbox);
});

test.each([
  { sandbox: false },
  { sandbox: null },
  { trustProject: true },
  { sandbox: { network: ["c.example"] } },
  { sandbox: { read: ["~/.ssh"] } },
  { sandbox: { write: ["docs/../.."] } },
  { sandbox: { write: ["/srv"] } },
  { sandbox: { env: ["DEPLOY_TOKEN"] } },
  { sandbox: { providers: ["a.example"] } },
  { attachments: ["../secret"] },
])("a job with %j is refused", (job) => {
  expect(() => tighten(worker, job)).toThrow("can only tighten");
});

test("a job can narrow the providers and forbid commits, and can undo neither", () => {
  const strict = { sandbox: { providers: ["a.example", "b.example"], git: "read" } };
  const narrower = { providers: ["a.example"], git: "read" };
  expect(tighten(strict, { sandbox: { providers: ["a.example"] } }).sandbox).toEqual(narrower);
  expect(tighten({ sandbox: true }, { sandbox: { git: "read" } }).sandbox).toEqual({ git: "read" });
  expect(() => tighten(strict, { sandbox: { git: "write" } })).toThrow("can only tighten");
});

test("a worker that allows no write is not opened by a job's defaults", () => {
  expect(tighten({ sandbox: { write: [] } }, { sandbox: {} }).sandbox).toEqual({ write: [] });
  expect(() => tighten({ sandbox: { write: [] } }, { sandbox: { write: ["."] } })).toThrow(
    "tighten",
  );
});

const check = ["npm", "test"];
const priced = { maxCostUsd: 1, prices: { m: { input: 2, output: 8, cacheRead: 1 } } };
const checked = { onPermission: () => "deny", until: { check, protect: ["test", "!test/tmp"] } };

test.each([
  ...["maxTurns", "maxTokens", "maxCostUsd", "timeoutMs"].map((name) => [
    { [name]: 5 },
    { [name]: 6 },
  ]),
  [{ readOnly: true }, { readOnly: false }],
  [{ onlyMcpTools: true }, { onlyMcpTools: false }],
  [priced, { prices: { m: { input: 2, output: 7 } } }],
  [priced, { prices: { m: { input: 2, output: 8, cacheWrite: 0 } } }],
  [priced, { prices: { other: { input: 99, output: 99 } } }],
  [{ maxCostUsd: 1 }, { prices: { m: { input: 0, output: 0 } } }],
  [{ readOnly: true }, { until: { check } }],
  [{ onlyMcpTools: true }, { until: { check } }],
  [{ onPermission: () => "deny", sandbox: true }, { until: { check } }],
  [checked, { until: { check: ["true"] } }],
  [checked, { until: { check, attempts: 4 } }],
  [checked, { until: { check, protect: ["!test"] } }],
])("a worker with %j refuses a job with %j", (defaults, job) => {
  expect(() => tighten(defaults, job)).toThrow("can only tighten");
});

test.each([
  [
    { maxTokens: 5, timeoutMs: 5 },
    { maxTokens: 5, timeoutMs: 4, maxTurns: 99 },
  ],
  [priced, { prices: { m: { input: 3, output: 8 } } }],
  [{ maxTokens: 5 }, { maxCostUsd: 1, prices: { m: { input: 0, output: 0 } } }],
  [{ sandbox: true }, { until: { check } }],
])("a worker with %j takes a job with %j", (defaults, job) => {
  expect(tighten(defaults, job)).toMatchObject(job);
});

test("a job can add to what its worker's check protects, and drops none of it", () => {
  const { until } = tighten(checked, { until: { check, attempts: 2, protect: ["*.json"] } });
  expect(until).toEqual({ check, attempts: 2, protect: ["test", "!test/tmp", "*.json"] });
});
