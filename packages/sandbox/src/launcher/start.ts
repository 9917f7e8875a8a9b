import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import type { Policy, Report } from "../policy.js";
import type { SandboxProxy } from "./proxy.js";

/** What each platform starts a command from. */
export interface Start {
  policy: Policy;
  proxy: SandboxProxy;
  /** Writes the script that starts the command, with more variables and after some commands. Gives its path. */
  script(env: Record<string, string>, before: string[]): string;
  report(report: Report): void;
  stop: AbortSignal;
}

export interface Ending {
  exitCode: number;
  /** The guarded paths that lost their mounts, and that the agent may have written since. */
  replaced: string[];
}

export const exitCodeOf = ({ exitCode, signalCode }: ChildProcess) =>
  exitCode ?? 128 + constants.signals[signalCode ?? "SIGKILL"];
