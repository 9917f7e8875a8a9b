import type { RunOptions } from "@anyagent/core";

/** The flags that widen or narrow a sandbox. Each implies `--sandbox`. */
export const sandboxFlags = [
  ["--sandbox-write <path>", "write only here, in place of the project (repeatable)"],
  ["--sandbox-no-write", "let the sandbox write nowhere"],
  ["--sandbox-read <path>", "let the sandbox read this (repeatable)"],
  ["--sandbox-network <host>", "let the sandbox reach this host (repeatable)"],
  ["--sandbox-env <name>", "pass this variable into the sandbox (repeatable)"],
] as const;

export interface SandboxFlags {
  sandboxWrite?: string[];
  sandboxNoWrite?: boolean;
  sandboxRead?: string[];
  sandboxNetwork?: string[];
  sandboxEnv?: string[];
}

/** The same flags, with those of the sandbox turned into its option. */
export function withSandboxRules<Flags extends SandboxFlags & Pick<RunOptions, "sandbox">>(
  flags: Flags,
) {
  const { sandboxWrite, sandboxNoWrite, sandboxRead, sandboxNetwork, sandboxEnv, ...rest } = flags;
  const rules = {
    write: sandboxNoWrite ? [] : sandboxWrite,
    read: sandboxRead,
    network: sandboxNetwork,
    env: sandboxEnv,
  };
  return { ...rest, sandbox: Object.values(rules).some(Boolean) ? rules : flags.sandbox };
}
