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
