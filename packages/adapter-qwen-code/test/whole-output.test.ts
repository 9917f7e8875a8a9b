import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

const preload = new URL("../src/in-cli/whole-output.js", import.meta.url).href;

// While Node is busy with one child, the second prints and ends, and both are then reaped together.
const program = `
  const { spawn } = require("node:child_process");
  const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  const second = spawn("sh", ["-c", "read go; echo second"]);
  spawn("echo", ["first"]).stdout.once("data", () => {
    second.stdin.write("\\n");
    block(500);
  });
  second.stdout.on("data", () => console.log("data"));
  for (const name of ["exit", "close"]) second.on(name, () => console.log(name));
  block(500);`;

test("a command's exit is told after its output, on a busy machine too", () => {
  const args = ["--import", preload, "-e", program];
  expect(execFileSync(process.execPath, args, { encoding: "utf8" })).toBe("data\nexit\nclose\n");
});
