import { readdirSync, readFileSync, readlinkSync } from "node:fs";

/**
 * The live processes that have `home` as their home or work inside `folder`. It reads Linux's
 * /proc and knows nothing of core's own way to find them, so it can catch core out.
 */
export function processesUsing(home: string, folder: string): { pid: number; command: string }[] {
  if (process.platform !== "linux") throw new Error("Processes can be listed only on Linux.");
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const environment = readFileSync(`/proc/${pid}/environ`, "utf8").split("\0");
        const inFolder = readlinkSync(`/proc/${pid}/cwd`).startsWith(folder);
        if (!inFolder && !environment.includes(`HOME=${home}`)) return [];
        const command = readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
        return [{ pid: Number(pid), command }];
      } catch {
        return [];
      }
    });
}
