import { spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { quoted } from "../paths.js";
import type { PathRules } from "../policy.js";
import { type Ending, exitCodeOf, type Start } from "./start.js";
import { proxyVariables } from "./start-script.js";

const devices = ["null", "tty", "stdout", "stderr", "fd", "dtracehelper", "autofs_nowait"];

/** Runs the command under the runtime's Seatbelt profile. */
export async function runOnMacOs(
  { proxy, script, stop }: Start,
  rules: PathRules,
): Promise<Ending> {
  const { wrapCommandWithSandboxMacOS } = await import(
    "@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js"
  );
  const login = proxy.requireLogin();
  await once(proxy.server.listen(0, "127.0.0.1"), "listening");
  const { port } = proxy.server.address() as AddressInfo;
  const command = wrapCommandWithSandboxMacOS({
    command: `exec /bin/sh ${quoted(script(proxyVariables(port, login), []))}`,
    needsNetworkRestriction: true,
    httpProxyPort: port,
    allowUnixSockets: rules.sockets,
    readConfig: { denyOnly: rules.hidden, allowWithinDeny: rules.readable },
    writeConfig: {
      allowOnly: [...devices.map((name) => `/dev/${name}`), ...rules.writable],
      denyWithinAllow: rules.guarded,
    },
    binShell: "sh",
  });
  if (stop.aborted) return { exitCode: 1, replaced: [] };
  const child = spawn("/bin/sh", ["-c", `exec ${command}`], {
    env: { PATH: process.env.PATH },
    stdio: "inherit",
  });
  stop.addEventListener("abort", () => child.kill());
  await once(child, "exit");
  return { exitCode: exitCodeOf(child), replaced: [] };
}
