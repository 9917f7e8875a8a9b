import { childProcess, closeSync, openSync, readFileSync, readSync } from "./node-modules.js";
import { listFolder } from "./search-path.js";

/** A live process. */
export interface ProcessEntry {
  pid: number;
  parent: number;
  /** Its session on Linux; elsewhere its process group. */
  group: number;
  /** With the pid, this identifies a process even after the pid is reused. */
  started: number;
  /** Text that holds the environment that it started with. */
  environment(): string;
}

const statBuffer = Buffer.alloc(1024);

/** Reads one process afresh from Linux's /proc. A zombie counts as gone. */
export function readProcess(pid: number): ProcessEntry | undefined {
  let stat: string;
  try {
    const file = openSync(`/proc/${pid}/stat`, "r");
    try {
      stat = statBuffer.toString("latin1", 0, readSync(file, statBuffer));
    } finally {
      closeSync(file);
    }
  } catch {
    return undefined;
  }
  // The program's name comes first, in parentheses, and may hold spaces and parentheses itself.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ", 20);
  if (fields[0] === "Z") return undefined;
  let environment: string | undefined;
  return {
    pid,
    parent: Number(fields[1]),
    group: Number(fields[3]),
    started: Number(fields[19]),
    environment: () => (environment ??= readEnvironment(pid)),
  };
}

function readEnvironment(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/environ`, "latin1");
  } catch {
    return "";
  }
}

// Without this, a hundred runs that end together would each read every process on the machine.
const cacheMs = 1000;
let cache: Map<string, ProcessEntry | undefined> | undefined;

function listFromProc(): ProcessEntry[] {
  if (!cache) {
    cache = new Map();
    setTimeout(() => (cache = undefined), cacheMs).unref();
  }
  const entries: ProcessEntry[] = [];
  for (const name of listFolder("/proc")) {
    if (!cache.has(name)) cache.set(name, Number(name) ? readProcess(Number(name)) : undefined);
    const entry = cache.get(name);
    if (entry) entries.push(entry);
  }
  return entries;
}

/** Parses lines of `pid ppid pgid state lstart command-and-environment`. */
export function parsePs(output: string): ProcessEntry[] {
  const rows = output.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z\s]\S* +((?:\S+ +){4}\d{4})(.*)$/gm);
  return [...rows].map(([, pid, parent, group, started = "", rest = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    started: Date.parse(started),
    environment: () => rest,
  }));
}

function listFromPs(): Promise<ProcessEntry[]> {
  const withEnvironment = process.platform === "darwin" ? "-E" : "-e";
  const args = ["-axww", withEnvironment, "-o", "pid=,ppid=,pgid=,state=,lstart=,command="];
  const options = { env: { LC_ALL: "C" }, maxBuffer: 2 ** 28, timeout: 2000 };
  return new Promise((resolve) => {
    childProcess().execFile("/bin/ps", args, options, (_error, stdout) => resolve(parsePs(stdout)));
  });
}

/** The processes that exist now. On Linux their details may be a second old. */
export async function listProcesses(): Promise<ProcessEntry[]> {
  return process.platform === "linux" ? listFromProc() : listFromPs();
}

/** Whether a listed process is still the one that has its pid. */
export function isCurrent({ pid, started }: Pick<ProcessEntry, "pid" | "started">): boolean {
  return process.platform !== "linux" || readProcess(pid)?.started === started;
}
