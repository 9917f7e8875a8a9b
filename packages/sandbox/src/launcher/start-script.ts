import type { Launch } from "@anyagent/core";
import { quoted } from "../paths.js";

/** The variables that send programs through the sandbox's proxy. */
export function proxyVariables(port: number, login = ""): Record<string, string> {
  const url = `http://${login && `${login}@`}127.0.0.1:${port}`;
  // On Linux the sandbox has a loopback of its own. On macOS only the proxy can be reached.
  const direct = process.platform === "linux" ? "localhost,127.0.0.1,0.0.0.0,::1" : "";
  const values = {
    http_proxy: url,
    https_proxy: url,
    all_proxy: url,
    grpc_proxy: url,
    no_proxy: direct,
  };
  const inBothCases = Object.entries(values).flatMap(([name, value]) => [
    [name, value],
    [name.toUpperCase(), value],
  ]);
  const forJava = ["http", "https"].map(
    (scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`,
  );
  return {
    ...Object.fromEntries(inBothCases),
    // Some CLIs start no sandbox of their own when they find this.
    SANDBOX_RUNTIME: "1",
    ...(login
      ? { GIT_CONFIG_PARAMETERS: "'http.proxyAuthMethod=basic'" }
      : {
          JAVA_TOOL_OPTIONS: forJava.join(" "),
          GIT_SSH_COMMAND: `ssh -o ProxyCommand='socat - PROXY:127.0.0.1:%h:%p,proxyport=${port}'`,
        }),
  };
}

/** A port inside, and the launcher's socket that its connections go to. */
export interface Bridge {
  port: number;
  isIpv6?: boolean;
  socket: string;
}

/** Shell commands that start the bridges, and wait until they listen. A socket's path must be short. */
export function bridgeCommands(socat: string, folder: string, bridges: Bridge[]): string[] {
  const starts = bridges.map(
    ({ port, isIpv6, socket }) =>
      `(cd ${quoted(folder)}; ${quoted(socat)} -t 60 TCP${isIpv6 ? 6 : 4}-LISTEN:${port},fork,reuseaddr,nodelay,backlog=128 UNIX-CONNECT:${socket} </dev/null >/dev/null 2>&1 &)`,
  );
  const waits = bridges.map(({ port, isIpv6 }) => {
    const row = `:${port.toString(16).toUpperCase().padStart(4, "0")} 0*:0000 0A`;
    return `tries=0; until grep -qs '${row}' /proc/net/tcp${isIpv6 ? 6 : ""} || [ $((tries += 1)) = 500 ]; do sleep 0.004; done`;
  });
  return [...starts, ...waits];
}

/** The script that starts a command inside. As arguments, its variables would show to every user. */
export function startScript(
  { command, args, env, cwd }: Launch,
  before: string[],
  setUp: string[],
): string {
  const variables = Object.entries(env);
  const isForShell = ([name]: [string, string]) => /^[A-Za-z_]\w*$/.test(name);
  const assignment = ([name, value]: [string, string]) => quoted(`${name}=${value}`);
  const others = variables.filter((each) => !isForShell(each)).map(assignment);
  const program = [
    ...(others.length > 0 ? ["/usr/bin/env", ...others] : []),
    ...[command, ...args].map(quoted),
  ];
  return [
    ...before,
    `cd ${quoted(cwd)} || exit`,
    `export ${variables.filter(isForShell).map(assignment).join(" ")}`,
    ...setUp,
    `exec ${program.join(" ")}`,
  ].join("\n");
}
