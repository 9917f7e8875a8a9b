import type { Launch } from "@anyagent/core";
import { quoted } from "./paths.js";

// The runtime would also send the local network past its proxy, where nothing is reached. On macOS
// that goes for loopback too.
const direct = process.platform === "linux" ? "localhost,127.0.0.1,::1" : "";

/** The script that starts a command inside. As arguments, its variables would show to every user. */
export function startScript({ command, args, env, cwd }: Launch): string {
  const variables = Object.entries({ ...env, NO_PROXY: direct, no_proxy: direct });
  const isForShell = ([name]: [string, string]) => /^[A-Za-z_]\w*$/.test(name);
  const assignment = ([name, value]: [string, string]) => quoted(`${name}=${value}`);
  const others = variables.filter((each) => !isForShell(each)).map(assignment);
  return [
    `cd ${quoted(cwd)} || exit`,
    `export ${variables.filter(isForShell).map(assignment).join(" ")}`,
    [
      "exec",
      ...(others.length > 0 ? ["/usr/bin/env", ...others] : []),
      ...[command, ...args].map(quoted),
    ].join(" "),
  ].join("\n");
}
