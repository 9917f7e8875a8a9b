import { expect, test } from "vitest";
import { ignoringCase, inHost } from "./host.js";
import { isolateMachine } from "./repository.js";

// For a longer search: WORKSPACE_SEED=7 WORKSPACE_RUNS=500, with a longer timeout.
const seed = Number(process.env.WORKSPACE_SEED ?? 1);
const numRuns = Number(process.env.WORKSPACE_RUNS ?? 40);

test.each([
  ["heeds", () => ({}), false],
  ["ignores", ignoringCase, true],
])("no byte is lost in random projects, on a disk that %s case", async (_name, env, isBlind) => {
  const { base } = isolateMachine();
  const program = `
    import { checkModel } from "${new URL("model.mjs", import.meta.url)}";
    console.log(sh(".", "echo > probe; ls PROBE 2>/dev/null || :") !== "" && fs.existsSync("Probe"));
    await checkModel(${JSON.stringify({ seed: seed + Number(isBlind), numRuns })});`;
  const { stdout, stderr, exitCode } = await inHost(base, program, { env: env() });
  expect(exitCode, stderr).toBe(0);
  if (process.platform === "linux") expect(stdout).toBe(`${isBlind}\n`);
});
