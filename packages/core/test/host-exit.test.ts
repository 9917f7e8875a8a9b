import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { fakeCli, familyStarted, isAlive, notedPids, scratch, stubbornFamily } from "./fake-cli.js";

const core = new URL("../dist/index.js", import.meta.url).href;

/** A program that uses the built library, in a process group of its own as a shell would give it. */
function startHost(cliBody, hostBody) {
  const [cwd, temp] = [scratch(), scratch()];
  const program = `
    import { create, defineAdapter } from ${JSON.stringify(core)};
    const agent = create(defineAdapter({
      meta: { id: "fake", name: "Fake", bin: [] },
      capabilities: { liveSession: "native" },
      invocation: (settings, host) => ({ args: [host.tempFile("secret", "x")] }),
      protocol: (channel) => ({ prompt: () => channel.send({}), message: (line) => [line] }),
    }), { bin: ${JSON.stringify(fakeCli(cliBody, cwd))} });
    ${hostBody}`;
  const env = { PATH: process.env.PATH, TMPDIR: temp };
  const host = spawn(process.execPath, ["--input-type=module", "-e", program], {
    cwd,
    env,
    detached: true,
  });
  onTestFinished(() => void host.kill("SIGKILL"));
  const leftovers = () => [...notedPids(cwd).filter(isAlive), ...readdirSync(temp)];
  return { host, cwd, exited: once(host, "exit"), leftovers };
}

describe("nothing is left when the host ends by", () => {
  test.each([
    ["process.exit", (host) => host.stdin.write("x"), [7, null]],
    ["Ctrl+C", (host) => process.kill(-host.pid, "SIGINT"), [null, "SIGINT"]],
    ["SIGINT", (host) => host.kill("SIGINT"), [null, "SIGINT"]],
    ["SIGTERM", (host) => host.kill("SIGTERM"), [null, "SIGTERM"]],
    ["SIGKILL", (host) => host.kill("SIGKILL"), [null, "SIGKILL"]],
  ])("%s", async (_name, end, howItEnds) => {
    const body = `process.stdin.on("data", () => process.exit(7)); await agent.run("hi");`;
    const { host, cwd, exited, leftovers } = startHost(stubbornFamily, body);
    await familyStarted(cwd);
    expect(leftovers()).toHaveLength(6);
    end(host);
    expect(await exited).toEqual(howItEnds);
    await expect.poll(leftovers, { timeout: 15_000 }).toEqual([]);
  });
});

test("a session that is never closed does not keep the host alive", async () => {
  const cli = "note(process.pid); hang(); for await (const _ of lines()) done();";
  const { cwd, exited, leftovers } = startHost(
    cli,
    `const s = agent.session(); await s.run("a"); await s.run("b");`,
  );
  expect(await exited).toEqual([0, null]);
  expect(notedPids(cwd)).toHaveLength(1);
  await expect.poll(leftovers, { timeout: 15_000 }).toEqual([]);
});

test("runs and probes add no signal handler, and one that nobody awaits is no unhandled rejection", async () => {
  const { exited } = startHost(
    "await sleep(300); process.exit(1)",
    `agent.run("hi");
     agent.version().catch(() => {});
     const count = () => ["SIGINT", "SIGTERM", "SIGHUP"].some((name) => process.listenerCount(name) > 0);
     setInterval(() => count() && process.exit(9), 10).unref();`,
  );
  expect(await exited).toEqual([0, null]);
});
