import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runToEnd } from "@anyagent/core/internal";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { answer, fakeAgent, inProcess, scratch } from "./fake-cli.js";

afterEach(() => vi.unstubAllEnvs());

function hostIsElectron() {
  vi.stubEnv("ELECTRON_RUN_AS_NODE", "1");
  process.versions.electron = "38.0.0";
  onTestFinished(() => delete process.versions.electron);
}

test("a CLI inherits the user's variables, and not how the host was started, unless env says so", async () => {
  for (const name of ["ELECTRON_RUN_AS_NODE", "ELECTRON_NO_ASAR", "BUN_BE_BUN", "ELECTRON_MIRROR"])
    vi.stubEnv(name, "1");
  const { agent } = fakeAgent(
    "await done({ text: Object.keys(process.env).filter((name) => /^(ELECTRON|BUN)_/.test(name)).sort().join() })",
  );
  expect((await agent.run("hi")).text).toBe("ELECTRON_MIRROR");
  const env = { ELECTRON_RUN_AS_NODE: "1" };
  expect((await agent.run("hi", { env })).text).toBe("ELECTRON_MIRROR,ELECTRON_RUN_AS_NODE");
});

test("a project's failing test fails, though the host runs under node --test itself", async () => {
  vi.stubEnv("NODE_TEST_CONTEXT", "child-v8");
  const cwd = scratch();
  writeFileSync(join(cwd, "a.test.js"), "throw new Error('broken')");
  expect((await runToEnd(process.execPath, ["--test"], { cwd })).exitCode).toBe(1);
});

test("the host's Electron keeps the variable that makes it Node, by whichever name it is started", async () => {
  hostIsElectron();
  const [bare, linked] = [scratch(), scratch()];
  symlinkSync(process.execPath, join(linked, "node"));
  writeFileSync(join(bare, "node"), "", { mode: 0o755 });
  const printed = async (command, args, PATH) =>
    (await runToEnd(command, args, { env: { PATH } })).stdout.trim();
  const print = "process.env.ELECTRON_RUN_AS_NODE";
  expect(await printed(process.execPath, ["-p", print], bare)).toBe("1");
  expect(await printed("/usr/bin/env", ["node", "-p", print], linked)).toBe("1");
  expect(await printed("/bin/sh", ["-c", "echo $ELECTRON_RUN_AS_NODE"], bare)).toBe("");
});

test("so does an MCP server that it runs, and no other", async () => {
  hostIsElectron();
  const { agent, calls } = inProcess([answer("ok")], { capabilities: { mcp: "native" } });
  await agent.run("hi", { mcp: { own: { command: process.execPath }, other: { command: "sh" } } });
  const { own, other } = calls[0].settings.mcp;
  expect([own.env, other.env]).toEqual([{ ELECTRON_RUN_AS_NODE: "1" }, undefined]);
});
