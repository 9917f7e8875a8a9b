import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { scratch } from "../../core/test/fake-cli.js";
import { identity } from "./repository.js";

const here = (path) => new URL(path, import.meta.url);

const prelude = `
  import { execSync } from "node:child_process";
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  import { applyKept, clearKept, compete, isolate, listKept, openCopy, openSnapshot, snapshot } from "${here("../dist/index.js")}";
  const sh = (cwd, script) => String(execSync("set -e; " + script, { cwd }));
  const kinds = (changes) => changes.map(({ kind, path }) => kind + " " + path).join();
  /** Sends this process a signal just before the given one of its next renames outside a store. */
  function signalAtRename(count, signal) {
    const { renameSync } = fs;
    fs.renameSync = (...args) => {
      if (!String(args[0]).includes("anyagent-snapshot-") && --count === 0) process.kill(process.pid, signal);
      renameSync(...args);
    };
    syncBuiltinESMExports();
  }
`;

/** Runs a program that uses the built package. `through` is a command to start it with. */
export async function inHost(cwd, program, { env = {}, through = [] } = {}) {
  const [command, ...args] = [...through, process.execPath, "--input-type=module"];
  const child = spawn(command, args, { cwd, env: { ...process.env, ...identity, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.end(prelude + program);
  const text = async (stream) => (await stream.setEncoding("utf8").toArray()).join("");
  const [stdout, stderr, [exitCode, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, exitCode, signal };
}

/** The environment in which every disk ignores case. On Linux, that takes a C compiler. */
export function ignoringCase() {
  if (process.platform !== "linux") return {};
  const library = join(scratch(), "ignore-case.so");
  execFileSync("cc", ["-shared", "-fPIC", "-o", library, fileURLToPath(here("ignore-case.c"))]);
  return { LD_PRELOAD: library, UV_USE_IO_URING: "0" };
}

/** The command that gives a program a disk of its own, of this size, at `folder`. */
export const withSmallDisk = (folder, size) => [
  ...["unshare", "--map-root-user", "--mount", "sh", "-ec"],
  `mount -t tmpfs -o size=${size} small "$0"; exec "$@"`,
  folder,
];

/** The command that takes away root's power to ignore a file's mode. */
export const asOrdinaryUser =
  process.getuid?.() === 0 ? ["unshare", "--map-user=1000", "--map-group=1000"] : [];
