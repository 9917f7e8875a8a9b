import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { fakeCli, familyStarted, isAlive, notedPids, scratch, stubbornFamily } from "./fake-cli.js";

const core = new URL("../dist/index.js", import.meta.url).href;
const asMacos = new URL("as-macos.mjs", import.meta.url).href;

function project() {
  const cwd = join(scratch(), "my prôject");
  mkdirSync(join(cwd, "src"), { recursive: true });
  onTestFinished(() => {
    for (const pid of notedPids(cwd).filter(isAlive)) process.kill(pid, "SIGKILL");
  });
  return cwd;
}

/** A host that lists processes with `ps`. Anything on its stdin aborts its runs. */
function startHost(cwd, cliBody, hostBody = `await run("hi").catch(() => {});`) {
  const program = `
    import { create, defineAdapter } from ${JSON.stringify(core)};
    const stop = new AbortController();
    process.stdin.on("data", () => stop.abort());
    const { run } = create(defineAdapter({
      meta: { id: "fake", name: "Fake", bin: [] },
      capabilities: {},
      invocation: (prompt) => ({ args: [], stdin: prompt.text }),
      parser: () => ({ message: (line) => [line] }),
    }), { bin: ${JSON.stringify(fakeCli(cliBody))}, signal: stop.signal });
    ${hostBody}
    console.log("over");`;
  const args = ["--import", asMacos, "--input-type=module", "-e", program];
  const host = spawn(process.execPath, args, { cwd, stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void host.kill("SIGKILL"));
  return { host, over: once(host.stdout, "data") };
}

const living = (cwd) => notedPids(cwd).filter(isAlive);
const started = (cwd, count) =>
  expect.poll(() => notedPids(cwd), { timeout: 30_000 }).toHaveLength(count);

/** What agents do: a shell in a session of its own, which is gone before anyone could see it. */
const inShell = (line) =>
  `await new Promise((resolve) => spawn("/bin/bash", ["-c", ${JSON.stringify(line)}], { stdio: "ignore", detached: true }).on("exit", resolve));`;

const endings = {
  "an abort": async ({ host, over }, cwd) => {
    host.stdin.write("x");
    await over;
    expect(living(cwd)).toEqual([]);
  },
  "a killed host": async ({ host }, cwd) => {
    host.kill("SIGKILL");
    await expect.poll(() => living(cwd), { timeout: 30_000 }).toEqual([]);
  },
};

describe.each(Object.entries(endings))(
  "where ps hides a system program's environment, %s",
  (_name, end) => {
    test("ends every kind of child", async () => {
      const cwd = project();
      const host = startHost(cwd, stubbornFamily);
      await familyStarted(cwd);
      await end(host, cwd);
    });

    test("ends an orphan in a subfolder, and one elsewhere that shares a group with a marked process", async () => {
      const cwd = project();
      const marked = `"${process.execPath}" -e "setInterval(() => {}, 1000)"`;
      const body = [
        inShell(`cd src; sleep 1000 & echo $! >> ../pids`),
        inShell(`exec >> pids; cd /; sleep 1000 & echo $!; ${marked} & echo $!`),
      ];
      const host = startHost(cwd, `${body.join("")} note(process.pid); hang();`);
      await started(cwd, 4);
      await end(host, cwd);
    });

    test("spares strangers", async () => {
      const [cwd, notes] = [project(), project()];
      const stranger = (line, folder = cwd) => {
        const options = { cwd: folder, stdio: "ignore", detached: true };
        return once(
          spawn("/bin/bash", ["-c", `${line} & echo $! >> "${notes}/pids"`], options),
          "exit",
        );
      };
      await stranger("sleep 1000");
      await sleep(2500);
      const host = startHost(cwd, "note(process.pid); hang();");
      await started(cwd, 1);
      mkdirSync(`${cwd} 2`);
      await stranger("sleep 1000", `${cwd} 2`);
      await stranger(
        `"${process.execPath}" -e "setInterval(() => {}, 1000)" & echo $! >> "${notes}/pids"; sleep 1000`,
      );
      const withParent = spawn("sleep", ["1000"], { cwd, detached: true });
      onTestFinished(() => void withParent.kill());
      await end(host, cwd);
      await sleep(500);
      expect([...notedPids(notes), withParent.pid].map(isAlive)).toEqual(Array(5).fill(true));
    });
  },
);

test("an orphan that may be another run's is left to that run", async () => {
  const cwd = project();
  const body = `
    const awaitFile = async (name) => { while (!fs.existsSync(name)) await sleep(20); };
    if (stdin() === "short") await awaitFile("pids");
    else { ${inShell("sleep 1000 & echo $! >> pids")} await awaitFile("go"); }
    await done();`;
  const runs = `const long = run("long"); await run("short"); console.log("short"); await long;`;
  const { host, over } = startHost(cwd, body, runs);
  await over;
  expect(living(cwd)).toHaveLength(1);
  writeFileSync(join(cwd, "go"), "");
  await once(host.stdout, "data");
  expect(living(cwd)).toEqual([]);
});
