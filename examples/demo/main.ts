// `npm start`: the real Claude Code repairs a failing test, driven by a scripted model.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { wiring } from "@anyagent/adapter-claude-code/testing";
import { installCli, type Step, scriptedModel } from "@anyagent/testing";
import { snapshot } from "anyagent/workspace";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const prompt = "Fix the failing test.";

function repair(cart: string): Step[] {
  return [
    { say: "I will run the test first.", shell: "node check.js" },
    { read: cart },
    {
      say: "The total ignores each item's quantity.",
      edit: { path: cart, from: "item.price", to: "item.price * item.quantity" },
    },
    { shell: "node check.js" },
    { say: "total() ignored quantities. It now multiplies each price by its quantity." },
  ];
}

function runSampleTest(cwd: string, when: string): boolean {
  const { status, stdout } = spawnSync(process.execPath, ["check.js"], { cwd, encoding: "utf8" });
  console.log(`The sample's test ${when}: ${stdout.trim()}`);
  return status === 0;
}

console.log(
  `The agent is the real Claude Code ${wiring.pinned?.version}, installed for this demo.`,
);
console.log(
  "The model is scripted and the key is a dummy: no account or agent of yours is used.\n",
);
const bin = await installCli(wiring, { cache: here("../../.cache/agents") });
const cwd = realpathSync(mkdtempSync(join(tmpdir(), "anyagent-demo-")));
const model = await scriptedModel(wiring, repair(join(cwd, "cart.js")), { chunkDelayMs: 40 });
// Ctrl+C also reaches the command below, which stops. This process stays to clean up.
process.on("SIGINT", () => {});
try {
  cpSync(here("sample"), cwd, { recursive: true });
  runSampleTest(cwd, "before");
  await using before = await snapshot(cwd);
  console.log(`\n$ anyagent run "${prompt}"`);
  const command = [here("../../packages/anyagent/dist/cli.js"), "run", prompt];
  const env = { ...model.options.env, TERM: process.env.TERM };
  const flags = ["--agent", "claude-code", "--bin", bin];
  const run = spawn(process.execPath, [...command, ...flags], { cwd, env, stdio: "inherit" });
  const [exitCode] = await once(run, "exit");
  console.log(`\n${await before.diff()}`);
  process.exitCode = runSampleTest(cwd, "after") ? exitCode : 1;
} finally {
  await model.close();
  rmSync(cwd, { recursive: true, force: true });
}
