import { win32 } from "node:path";
import { childProcess } from "./node-modules.js";

/** By full path, since Windows looks in the current folder first. */
export function taskkillCommand(pid: number, systemRoot = process.env.SystemRoot) {
  const file = win32.join(systemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  return [file, ["/pid", String(pid), "/T", "/F"]] as const;
}

const options = { windowsHide: true, timeout: 4000 };

/** Ends a process and its descendants on Windows. */
export function taskkill(pid: number): Promise<void> {
  return new Promise((resolve) =>
    childProcess().execFile(...taskkillCommand(pid), options, () => resolve()),
  );
}

export function taskkillSync(pid: number): void {
  childProcess().spawnSync(...taskkillCommand(pid), options);
}
