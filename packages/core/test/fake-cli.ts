import {
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AnyAgentError, create, defineAdapter } from "@anyagent/core";
import { afterAll, expect, onTestFinished } from "vitest";

// Test files run side by side and use the same session ids, whose leases are temporary files.
const ownTemp = mkdtempSync(join(tmpdir(), "core-tests-"));
process.env.TMPDIR = ownTemp;
afterAll(() => rmSync(ownTemp, { recursive: true, force: true }));

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "core-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const prelude = `#!/usr/bin/env node
const fs = require("node:fs");
const { spawn } = require("node:child_process");
const out = (text) => new Promise((resolve) => process.stdout.write(text, resolve));
const line = (event) => JSON.stringify(event) + "\\n";
const emit = (event) => out(line(event));
const say = (text) => emit({ type: "text-delta", text });
const done = (more) => emit({ type: "done", ...more });
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const hang = () => setInterval(() => {}, 1000);
const stdin = () => fs.readFileSync(0, "utf8");
const lines = () => require("node:readline").createInterface({ input: process.stdin });
const note = (pid) => fs.appendFileSync("pids", pid + "\\n");
`;

/** An executable that runs `body`, which prints adapter events as JSON lines. */
export function fakeCli(body, folder = scratch(), name = "fake") {
  const bin = join(folder, name);
  writeFileSync(bin, `${prelude}(async () => { ${body} })();\n`, { mode: 0o755 });
  return bin;
}

const known =
  /^(text-delta|message-end|session|tool-call|tool-result|usage|warning|retry|failed|done)$/;
const passOn = (line) => (known.test(line.type) ? [line] : []);
export const meta = { id: "fake", name: "Fake", bin: ["fake"], signIn: "fake login" };

export const oneWay = {
  meta,
  capabilities: {},
  invocation: (prompt) => ({ args: [], stdin: prompt.text }),
  parser: () => ({ message: passOn }),
};

export const twoWay = {
  meta,
  capabilities: { liveSession: "native", resume: "native", model: "native" },
  invocation: ({ resume }) => ({ args: resume ? [resume] : [] }),
  protocol: (channel) => ({
    prompt: ({ text }) => channel.send({ text }),
    interrupt: () => channel.send({ interrupt: true }),
    message: passOn,
  }),
};

export function fakeAgent(body, definition = oneWay, options = {}) {
  const cwd = scratch();
  const bin = fakeCli(body, cwd);
  return { cwd, bin, agent: create(defineAdapter(definition), { bin, cwd, ...options }) };
}

/** An agent with no process, whose turns are the given functions, in order. */
export function inProcess(turns, traits = {}) {
  const calls = [];
  const adapter = defineAdapter({
    meta: { ...meta, bin: [] },
    capabilities: {},
    ...traits,
    connect: (settings) => ({
      async start(prompt, sink) {
        const turn = turns[Math.min(calls.push({ prompt, settings }), turns.length) - 1];
        const events = typeof turn === "function" ? await turn(sink) : turn;
        for (const event of events ?? []) sink.emit(event);
      },
    }),
  });
  return { agent: create(adapter), calls };
}

export const answer = (text, sessionId = "s1") => [
  { type: "session", sessionId },
  { type: "done", text },
];

export async function errorOf(work) {
  const error = await work.then(
    () => expect.unreachable("It should have failed."),
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(AnyAgentError);
  return error;
}

export function notedPids(cwd) {
  const path = join(cwd, "pids");
  return existsSync(path) ? readFileSync(path, "utf8").trim().split("\n").map(Number) : [];
}

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Starts every kind of child that is hard to end. With the CLI itself, it notes five pids. */
export const stubbornFamily = `
  process.on("SIGTERM", () => {});
  note(process.pid);
  const stubborn = "trap '' TERM; echo $$ >> pids; while :; do sleep 1; done";
  spawn("sh", ["-c", stubborn], { stdio: "inherit" });
  spawn("sh", ["-c", stubborn], { stdio: "ignore", detached: true });
  spawn("/bin/sh", ["-c", stubborn], { stdio: "ignore", detached: true, env: { PATH: process.env.PATH } });
  spawn("sh", ["-c", 'sh -c "$0" &', stubborn], { stdio: "ignore", detached: true });
  hang();
`;

export const familyStarted = (cwd) =>
  expect.poll(() => notedPids(cwd), { timeout: 30_000 }).toHaveLength(5);
