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
  { attachments: ["../secret"] },
])("a job with %j is refused", (job) => {
  expect(() => tighten(worker, job)).toThrow("can only tighten");
});

test("a worker that allows no write is not opened by a job's defaults", () => {
  expect(tighten({ sandbox: { write: [] } }, { sandbox: {} }).sandbox).toEqual({ write: [] });
  expect(() => tighten({ sandbox: { write: [] } }, { sandbox: { write: ["."] } })).toThrow(
    "tighten",
  );
});
