// launcher.js POLICY   runs one command in the sandbox, and exits as it does
//
// The runtime has one network policy for each process, and takes over that process's signals. So
// each command has a launcher of its own, and the host never loads the runtime.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { constants } from "node:os";
import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import { forwardLocalServers } from "./launcher/local-servers.js";
import { startRuntime } from "./launcher/runtime.js";
import { keepInStep } from "./launcher/sign-in.js";
import { keepAbsent } from "./launcher/unheld.js";
import { type Reporter, reporterFor } from "./launcher/warnings.js";
import { quoted } from "./paths.js";
import { holdPaths, releasePaths } from "./placeholders.js";
import type { Policy } from "./policy.js";

const isLinux = process.platform === "linux";

async function run(policy: Policy, report: Reporter, stop: AbortSignal): Promise<number> {
  await startRuntime(policy, isLinux ? holdPaths(policy.protected, policy.ignoring) : [], report);
  const forwarding = isLinux ? await forwardLocalServers(policy) : [];
  const inside = [...forwarding, `exec /bin/sh ${quoted(policy.script)}`].join("\n");
  const command = await SandboxManager.wrapWithSandbox(inside);
  if (stop.aborted) return 1;
  // The last pipe closes only when nothing is left inside that could write to a freed path.
  const child = spawn("/bin/sh", ["-c", `exec ${command}`], {
    stdio: ["inherit", "inherit", "inherit", isLinux ? "pipe" : "ignore"],
  });
  stop.addEventListener("abort", () => child.kill());
  await once(child, "close");
  return child.exitCode ?? 128 + constants.signals[child.signalCode ?? "SIGKILL"];
}

async function main(policyFile = ""): Promise<never> {
  const stop = new AbortController();
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => stop.abort());
  const policy: Policy = JSON.parse(readFileSync(policyFile, "utf8"));
  rmSync(policyFile);
  mkdirSync(policy.sockets, { mode: 0o700 });
  process.env.TMPDIR = policy.sockets;
  // The runtime guards files in its own folder with placeholders that `git add -A` fails on.
  process.chdir(policy.sockets);
  const report = reporterFor(policy);
  const watches = [
    ...policy.signIns.map(keepInStep),
    ...policy.unheld.map((path) => keepAbsent(path, report)),
  ];
  const exitCode = await run(policy, report, stop.signal).catch((error: Error) => {
    console.error(`The sandbox could not start: ${error.message}`);
    return 1;
  });
  for (const lookOnceMore of watches) lookOnceMore();
  if (isLinux) releasePaths(policy.protected, policy.ignoring);
  await SandboxManager.reset();
  rmSync(policy.sockets, { recursive: true, force: true });
  process.exit(exitCode);
}

void main(process.argv[2]);
