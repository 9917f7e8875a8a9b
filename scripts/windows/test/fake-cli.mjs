import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { create, defineAdapter } from "@anyagent/core";

/** A folder for one test. Its name holds what cmd.exe likes to misread. */
export function scratch(t) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "tëst (a&b) ")));
  t.after(async () => {
    for (const pid of living(folder)) process.kill(pid);
    await rm(folder, { recursive: true, force: true, maxRetries: 10 });
  });
  return folder;
}

/** A statement by which a process notes itself: a file that it keeps locked (UV_FS_O_EXLOCK). */
export const notePid = `require("fs").openSync("pid-" + process.pid,
  require("fs").constants.O_CREAT | require("fs").constants.O_WRONLY | 0x10000000);`;

const prelude = `
const fs = require("node:fs");
const { spawn } = require("node:child_process");
const done = (text) => new Promise((resolve) =>
  process.stdout.write(JSON.stringify({ type: "done", text }) + "\\n", resolve));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const hang = () => setInterval(() => {}, 1000);
const note = () => { ${notePid} };
const noted = () => fs.readdirSync(".").filter((name) => name.startsWith("pid-")).length;
`;

/** Writes `cli.cjs`, which runs `body`, and gives the path of a shim for it. */
export function fakeCli(folder, body, shebang = "#!/usr/bin/env node") {
  writeFileSync(join(folder, "cli.cjs"), `${shebang}${prelude}(async () => { ${body} })();\n`);
  writeFileSync(join(folder, "stay.cjs"), `${prelude} note(); hang();`);
  writeFileSync(join(folder, "fake.cmd"), '@node "%~dp0\\cli.cjs" %*\r\n');
  return join(folder, "fake.cmd");
}

export function fakeAgent(options, traits) {
  const adapter = defineAdapter({
    meta: { id: "fake", name: "Fake", bin: ["fake"] },
    capabilities: { readOnly: "native" },
    invocation: (prompt) => ({ args: [], stdin: prompt.text }),
    parser: () => ({ message: (line) => [line] }),
    ...traits,
  });
  return create(adapter, options);
}

export const familySize = 5;

/** Starts every kind of child that is hard to end, and waits until each has noted its pid. */
export const startFamily = `
  note();
  const quiet = { stdio: "ignore", windowsHide: true };
  spawn("node stay.cjs", { shell: true, stdio: "inherit" }).unref();
  spawn(process.execPath, ["stay.cjs"], { ...quiet, detached: true }).unref();
  const bare = { SystemRoot: process.env.SystemRoot };
  spawn(process.execPath, ["stay.cjs"], { ...quiet, detached: true, env: bare }).unref();
  const parentThatLeaves = spawn("start /b node stay.cjs", { ...quiet, shell: true });
  await new Promise((resolve) => parentThatLeaves.on("exit", resolve));
  while (noted() < ${familySize}) await sleep(50);
`;

export const notedPids = (folder) =>
  readdirSync(folder).flatMap((name) => /^pid-(\d+)$/.exec(name)?.slice(1).map(Number) ?? []);

/** The noted processes that still run. The lock tells one from a stranger that got its pid. */
export function living(folder) {
  return notedPids(folder).filter((pid) => {
    try {
      process.kill(pid, 0);
      readFileSync(join(folder, `pid-${pid}`));
      return false;
    } catch ({ code }) {
      return code === "EBUSY";
    }
  });
}

export function assertEnded(folder, count) {
  assert.equal(notedPids(folder).length, count);
  assert.deepEqual(living(folder), []);
}

export async function eventually(read, expected, limitMs = 60_000) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await sleep(50)) {
    if (JSON.stringify(read()) === JSON.stringify(expected)) return;
  }
  assert.deepEqual(read(), expected);
}

export const familyStarted = (folder) => eventually(() => living(folder).length, familySize);
