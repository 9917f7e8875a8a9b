import { existsSync } from "node:fs";
import { runCommand } from "@anyagent/core";
import { expect, test, vi } from "vitest";
import { serve, shellBed } from "./bed.js";

test("runCommand in a sandbox gets the variables that it is given, and nothing outside", async () => {
  const { cwd, root, home, add, read } = shellBed();
  add({ "~/.ssh/id": "a private key" });
  vi.stubEnv("HOME", home).stubEnv("DEPLOY_TOKEN", "inherited");
  const line = `echo "[$DEPLOY_TOKEN] [$GIVEN]"; cat ~/.ssh/id; touch made ${root}/escaped; exit 5`;
  const options = { cwd, env: { GIVEN: "ibis" }, sandbox: true };
  const { exitCode, stdout, stderr } = await runCommand(["sh", "-c", line], options);
  expect([exitCode, stdout, read("made")]).toEqual([5, "[] [ibis]\n", ""]);
  expect([existsSync(`${root}/escaped`), stderr]).toEqual([
    false,
    expect.stringContaining("The sandbox"),
  ]);
});

test("runCommand in a sandbox ends at its time limit", async () => {
  const options = { cwd: shellBed().cwd, sandbox: true, timeoutMs: 1000 };
  await expect(runCommand(["sleep", "200"], options)).rejects.toMatchObject({ reason: "limit" });
});

test("a check gets the variables that the sandbox passes on, and not the run's own", async () => {
  const { agent, read } = shellBed();
  vi.stubEnv("PASSED", "ibis").stubEnv("OTHER", "egret");
  await agent.run('echo "[$PASSED] [$OTHER] [$GIVEN]" > by-agent', {
    sandbox: { env: ["PASSED"] },
    env: { GIVEN: "heron" },
    inheritEnv: true,
    until: { check: ["sh", "-c", 'echo "[$PASSED] [$OTHER] [$GIVEN]" > by-check'] },
  });
  expect([read("by-agent"), read("by-check")]).toEqual(["[ibis] [] [heron]\n", "[ibis] [] []\n"]);
});

test("a command reaches the hosts in network, and not those in providers", async () => {
  const { cwd } = shellBed();
  const host = await serve(() => "reached");
  const reaches = async (sandbox) =>
    (await runCommand(["curl", "--silent", `http://${host}`], { cwd, sandbox })).stdout ===
    "reached";
  expect([await reaches({ network: [host] }), await reaches({ providers: [host] })]).toEqual([
    true,
    false,
  ]);
});
