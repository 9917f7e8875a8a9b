import assert from "node:assert/strict";
import childProcess from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runToEnd } from "@anyagent/core/internal";
import {
  assertEnded,
  fakeAgent,
  fakeCli,
  familySize,
  familyStarted,
  notedPids,
  scratch,
  startFamily,
} from "./fake-cli.mjs";

test("what a CLI left running ends with the run", async (t) => {
  const cwd = scratch(t);
  const bin = fakeCli(cwd, `${startFamily} await done("a");`);
  assert.equal((await fakeAgent({ bin, cwd }).run("hi")).text, "a");
  assertEnded(cwd, familySize);
});

test("what a command left running ends with it", async (t) => {
  const cwd = scratch(t);
  const { exitCode } = await runToEnd(fakeCli(cwd, `${startFamily} process.exit(3)`), [], {
    cwd,
  });
  assert.equal(exitCode, 3);
  assertEnded(cwd, familySize);
});

test("an abort ends the whole tree, and no stranger", async (t) => {
  const [cwd, elsewhere] = [scratch(t), scratch(t)];
  const run = fakeAgent({ bin: fakeCli(cwd, `${startFamily} hang();`), cwd }).run("hi");
  const patient = fakeCli(elsewhere, `while (!fs.existsSync("go")) await sleep(20); done("a");`);
  const otherRun = fakeAgent({ bin: patient, cwd: elsewhere }).run("hi");
  const stranger = childProcess.spawn(process.execPath, ["-e", "process.stdin.resume()"]);
  t.after(() => stranger.kill());
  await familyStarted(cwd);
  run.abort();
  await assert.rejects(run, { code: "Aborted" });
  assertEnded(cwd, familySize);
  writeFileSync(join(elsewhere, "go"), "");
  assert.equal((await otherRun).text, "a");
  stranger.stdin.end();
  assert.deepEqual(await once(stranger, "exit"), [0, null]);
});

test("children that started while the host was held up are ended too", async (t) => {
  const cwd = scratch(t);
  const early = `spawn("node stay.cjs", { shell: true, stdio: "ignore" }).unref();`;
  const { spawn } = childProcess;
  t.mock.method(childProcess, "spawn", (...args) => {
    const child = spawn(...args);
    const deadline = Date.now() + 30_000;
    while (notedPids(cwd).length === 0 && Date.now() < deadline) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    }
    return child;
  });
  const bin = fakeCli(cwd, `${early} fs.readFileSync(0); await done("a");`);
  await fakeAgent({ bin, cwd }).run("hi");
  assertEnded(cwd, 1);
});
