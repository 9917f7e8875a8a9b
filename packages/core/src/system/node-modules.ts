import { createRequire } from "node:module";

// Importing one of Node's modules as an ES module loads all that it can do. For these, that was a
// third of core's import time, and a program that only detects agents needs few of them.
// Node before 20.16 has only the second way, which webpack takes out.
const load: (name: string) => unknown = process.getBuiltinModule ?? createRequire(process.execPath);

export const {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  cpSync,
  createReadStream,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  readSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} = load("node:fs") as typeof import("node:fs");

export const fileSystem = () => load("node:fs/promises") as typeof import("node:fs/promises");

const os = () => load("node:os") as typeof import("node:os");
export const homedir = () => os().homedir();
export const uptime = () => os().uptime();
export const tmpdir = () => os().tmpdir();
export const signalNumber = (signal: NodeJS.Signals) => os().constants.signals[signal];
export const userInfo = () => os().userInfo();

export const { isUtf8 } = load("node:buffer") as typeof import("node:buffer");

export const childProcess = () => load("node:child_process") as typeof import("node:child_process");

export const streams = () => load("node:stream") as typeof import("node:stream");

export const diagnosticsChannel = () =>
  load("node:diagnostics_channel") as typeof import("node:diagnostics_channel");

export const debuglog = (section: string) =>
  (load("node:util") as typeof import("node:util")).debuglog(section);

export function randomId(): string {
  // The global one loads a fraction of the module. Node 18 has none.
  return (globalThis.crypto ?? (load("node:crypto") as typeof import("node:crypto"))).randomUUID();
}

/** The hash of a text, in hexadecimal. */
export function digest(algorithm: "md5" | "sha256", text: string): string {
  const { createHash } = load("node:crypto") as typeof import("node:crypto");
  return createHash(algorithm).update(text).digest("hex");
}

/** The text without a terminal's colour and cursor codes. */
export function withoutTerminalCodes(text: string): string {
  return (load("node:util") as typeof import("node:util")).stripVTControlCharacters(text);
}

/** A path as a `file:` URL. */
export function fileUrl(path: string): string {
  return (load("node:url") as typeof import("node:url")).pathToFileURL(path).href;
}
