import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf, readIfAny } from "./disk.js";

// A folder that is in use holds an empty file, named for the process that uses it. A name can be
// taken over in one step, and removed on a full disk.

/** When a process started, where the system tells, since its id may be given to another. */
function startOf(pid: number): string {
  const fields = readIfAny(`/proc/${pid}/stat`).replace(/.*\) /s, "").split(" ");
  return fields[0] === "Z" ? "ended" : (fields[19] ?? "");
}

const ownMark = () => `held-by-${process.pid}-${startOf(process.pid)}`;

function isRunning(mark: string): boolean {
  const [pid, start] = mark.split("-").slice(2);
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM") return false;
  }
  return startOf(Number(pid)) === start;
}

export const hold = (folder: string) => writeFileSync(join(folder, ownMark()), "");

export const holds = (folder: string) => existsSync(join(folder, ownMark()));

export const letGo = (folder: string) => rmSync(join(folder, ownMark()), { force: true });

/** The process that holds a folder, or held it until it died. */
export function holderOf(folder: string) {
  const mark = readdirSync(folder).find((name) => /^held-by-\d+-\d*$/.test(name));
  if (mark === undefined) return undefined;
  const takeOver = () => renameSync(join(folder, mark), join(folder, ownMark()));
  return { isRunning: isRunning(mark), takeOver };
}

const exitTasks = new Set<() => void>();

function runExitTasks(): void {
  for (const task of [...exitTasks]) {
    try {
      task();
    } catch {
      // The other tasks must still run, and the host's exit code must stay its own.
    }
  }
}

/** Runs a task if the process exits. It gives the function that calls that off. */
export function atExit(task: () => void): () => void {
  if (exitTasks.size === 0) process.on("exit", runExitTasks);
  exitTasks.add(task);
  return () => {
    if (exitTasks.delete(task) && exitTasks.size === 0) process.off("exit", runExitTasks);
  };
}
