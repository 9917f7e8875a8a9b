import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { realCli } from "./real-cli.js";

export const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** A test bed's environment, with only the pinned CLIs of these wirings to be found. */
export function environmentWith(bed, ...wirings) {
  const bin = bed.folder(`bin-${wirings.map((wiring) => wiring.adapter().meta.id).join("-")}`);
  symlinkSync(process.execPath, join(bin, "node"));
  for (const wiring of wirings)
    symlinkSync(realCli(wiring), join(bin, wiring.adapter().meta.bin[0]));
  return { ...bed.model.options.env, PATH: `${bin}:/usr/bin:/bin` };
}

function watch(child) {
  onTestFinished(() => void child.kill("SIGKILL"));
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (chunk) => {
      seen[name] += chunk;
    });
  }
  const ended = once(child, "close").then(([exitCode]) => ({ ...seen, exitCode }));
  return Object.assign(ended, { child, seen });
}

/** Runs one of the repository's programs. Await it for its output and exit code.
 * With `input: null`, its stdin stays open and silent. */
export function runProgram(path, args, { input = "", ...options }) {
  const child = spawn(process.execPath, [resolve(inRepository(""), path), ...args], options);
  child.stdin.on("error", () => {});
  if (input !== null) child.stdin.end(input);
  return watch(child);
}

/** The same on a pseudo-terminal, from util-linux's `script`. Type into `child.stdin`. */
export function runOnTerminal(path, args, { env, cwd }) {
  const words = [process.execPath, inRepository(path), ...args];
  const command = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  const script = ["-qec", `stty cols 100 rows 40; exec ${command}`, "/dev/null"];
  return watch(spawn("script", script, { cwd, env: { ...env, TERM: "xterm" } }));
}
