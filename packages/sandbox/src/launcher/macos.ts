import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { matches } from "../network.js";
import type { PathRules, Policy } from "../policy.js";
import { type Ending, exitCodeOf, type Start } from "./start.js";
import { proxyVariables } from "./start-script.js";

/** No terminal is among them: a rule for one would open all of the user's. */
const devices = "null zero random urandom fd stdin stdout stderr dtracehelper autofs_nowait"
  .split(" ")
  .map((name) => `/dev/${name}`);

/**
 * The runtime's rules for processes and the system's services, which are in use on real Macs. Its rules
 * for files would show all that is not listed, and take a link's name for the folder behind it.
 */
async function baseRules(): Promise<string[]> {
  const { wrapCommandWithSandboxMacOS } = await import(
    "@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js"
  );
  const command = wrapCommandWithSandboxMacOS({
    command: "true",
    needsNetworkRestriction: true,
    readConfig: undefined,
    writeConfig: undefined,
    binShell: "/bin/sh",
  });
  const base = /\(version 1\).*?(?=^; Network$)/ms.exec(command)?.[0];
  if (!base) throw new Error("@anthropic-ai/sandbox-runtime gave a profile of an unknown form.");
  return base.split("\n").filter((line) => line && !line.startsWith(";"));
}

const string = (text: string) => `"${text.replace(/["\\]/g, "\\$&")}"`;
const subpath = (path: string) => `(subpath ${string(path)})`;
const literal = (path: string) => `(literal ${string(path)})`;

/** With no filter, a rule would hold for everything. */
const rule = (head: string, filters: string[]) =>
  filters.length > 0 ? [`(${head}\n  ${filters.join("\n  ")})`] : [];

/** The long s and the Kelvin sign, which Unicode folds to these letters. */
const otherForms: Record<string, string> = { s: "\u017f", k: "\u212a" };

/** A Mac's disk ignores case, so a new `.Claude` would be read as `.claude`. */
function inAnyCase([folder, rest]: [string, string]): string {
  const name = rest.toLowerCase().replace(/[a-z]|[$()*+.?[\\\]^{|}]/g, (sign) => {
    if (!/[a-z]/.test(sign)) return `\\${sign}`;
    const both = `[${sign}${sign.toUpperCase()}]`;
    return otherForms[sign] ? `(${both}|${otherForms[sign]})` : both;
  });
  // The pattern needs only the folder's depth, which keeps it under the limit for one string.
  const pattern = `^${folder.replace(/[^/]+/g, "[^/]+")}/${name}(/.*)?$`;
  return `(require-all ${subpath(folder)} (regex ${string(pattern)}))`;
}

/** The last rule that matches wins. */
function fileRules(rules: PathRules): string[] {
  return [
    ...rule("allow file-read*", rules.system.map(subpath)),
    ...rule("deny file-read*", rules.hidden.map(subpath)),
    ...rule("allow file-read*", [
      ...[...devices, ...rules.readable].map(subpath),
      ...rules.listed.map(literal),
    ]),
    // `realpath` looks at each step of the way.
    ...rule("allow file-read-metadata", ["(vnode-type DIRECTORY)", ...rules.links.map(literal)]),
    ...rule("allow file-write*", [...devices, ...rules.writable].map(subpath)),
    ...rule("deny file-write*", [...rules.guarded.map(subpath), ...rules.absent.map(inAnyCase)]),
    ...rule("deny file-write-unlink", rules.pins.map(literal)),
  ];
}

/** The host's loopback is the sandbox's too, so it may listen on no port, and dial only these. */
function networkRules(ports: number[], { root }: PathRules): string[] {
  return [
    "(allow system-socket (socket-domain AF_UNIX))",
    `(allow network-bind network-inbound (local unix-socket ${subpath(root)}))`,
    `(allow network-outbound (remote unix-socket ${subpath(root)}))`,
    ...ports.map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`),
  ];
}

/** The allowed servers that need no key. Only the proxy could give one to the others. */
const directPorts = ({ network, keys }: Policy) =>
  network.local
    .filter(
      ({ host, port }) =>
        !keys.some(({ hosts }) => hosts.some((each) => matches(each, host, port))),
    )
    .map(({ port }) => port);

/** Runs the command under a Seatbelt profile. */
export async function runOnMacOs(
  { policy, proxy, script, stop }: Start,
  rules: PathRules,
): Promise<Ending> {
  const login = proxy.requireLogin();
  await once(proxy.server.listen(0, "127.0.0.1"), "listening");
  const { port } = proxy.server.address() as AddressInfo;
  // As an argument, it would have a limit on its size.
  const profile = join(policy.folder, "profile.sb");
  const network = networkRules([port, ...directPorts(policy)], rules);
  writeFileSync(profile, [...(await baseRules()), ...network, ...fileRules(rules), ""].join("\n"));
  const path = script({ ...proxyVariables(port, login), ...rules.variables }, []);
  if (stop.aborted) return { exitCode: 1, replaced: [] };
  const child = spawn("/usr/bin/sandbox-exec", ["-f", profile, "/bin/sh", path], {
    env: { PATH: process.env.PATH },
    stdio: "inherit",
  });
  stop.addEventListener("abort", () => child.kill());
  await once(child, "exit");
  return { exitCode: exitCodeOf(child), replaced: [] };
}
