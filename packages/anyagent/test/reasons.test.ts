import { readFileSync } from "node:fs";
import { mockAgent } from "@anyagent/testing";
import { expect, test } from "vitest";
import { exitCodes } from "../src/cli/exit-codes.js";
import { withFlagNames } from "../src/cli/flag-names.js";

const manual = readFileSync(new URL("../../../docs/errors.md", import.meta.url), "utf8");
const reasons = Object.entries(exitCodes).filter(([name]) => /^[a-z]/.test(name));

test.each(reasons)("%s has advice, and the manual gives its exit code", async (reason, code) => {
  const error = await mockAgent([{ fail: reason }])
    .run("Go.")
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ reason, advice: expect.stringMatching(/\w/) });
  expect(manual).toMatch(new RegExp(`^\\| \`${reason}\` \\|.*\\| ${code} \\|$`, "m"));
});

test.each([
  [{ timeoutMs: 1 }, "--timeout"],
  [{ maxTurns: 1 }, "--max-turns"],
  [{ maxTokens: 1 }, "--max-tokens"],
  [{ maxCostUsd: 1e-6 }, "--max-cost-usd"],
])("the advice for %j is to raise %s", async (options, flag) => {
  const error = await mockAgent([{ shell: "true" }, { shell: "true" }, { hang: true }])
    .run("Go.", options)
    .catch((thrown) => thrown);
  expect(withFlagNames(error)).toContain(`Raise ${flag} `);
});
