import { wiring } from "@anyagent/adapter-claude-code/testing";
import { expect, test } from "vitest";
import { environmentWith, runProgram } from "../../test/program.js";
import { testBed } from "../../test/real-cli.js";

test("the orchestrator records each job, and resumes after a restart", async () => {
  const bed = await testBed(wiring, [{ say: "Noted: ibis." }, { fail: 400 }]);
  const options = { cwd: bed.cwd, env: environmentWith(bed, wiring) };
  const job = async (task) =>
    JSON.parse((await runProgram("examples/jobs/main.ts", ["claude", task], options)).stdout);
  expect(await job("First.")).toMatchObject({ exitCode: 0, summary: "Noted: ibis." });
  expect(await job("Second.")).toMatchObject({
    exitCode: 1,
    errorMessage: expect.stringContaining("400"),
  });
  expect(bed.model.requests[1].text).toContain("Noted: ibis.");
});
