import { readFileSync } from "node:fs";
import { join } from "node:path";
import { wiring } from "@anyagent/adapter-claude-code/testing";
import { expect, test } from "vitest";
import { useFleet } from "../../packages/temporal/test/fleet.js";
import { environmentWith, runProgram } from "../../test/program.js";
import { testBed } from "../../test/real-cli.js";

const fleet = useFleet();

test("the fleet example saves a patch for each repository, and reports the one that failed", async () => {
  const bed = await testBed(wiring, [{ shell: "echo MIT > LICENSE" }, { say: "Added." }]);
  const env = { ...environmentWith(bed, wiring), TEMPORAL_ADDRESS: fleet.address };
  const options = { cwd: bed.cwd, env };
  const worker = runProgram("examples/fleet/worker.ts", [], options);
  const repo = fleet.repository();
  const args = ["claude", "Add a licence.", repo, join(repo, "absent")];
  const { stdout, exitCode } = await runProgram("examples/fleet/main.ts", args, options);

  const [added, absent] = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(added).toMatchObject({ repo, status: "succeeded", text: "Added." });
  const copy = fleet.applied(repo, { commit: "main", patch: bed.read(added.file) });
  expect(readFileSync(join(copy, "LICENSE"), "utf8")).toBe("MIT\n");
  expect(absent).toMatchObject({ status: "failed", error: { reason: "clone" } });
  expect(exitCode).toBe(1);

  worker.child.kill("SIGTERM");
  expect(await worker).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("claude-code"),
  });
});
