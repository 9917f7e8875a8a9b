import type { RunOptions } from "@anyagent/core";

/** The flags that widen or narrow a sandbox. Each implies `--sandbox`. */
export const sandboxFlags = [
  ["--sandbox-write <path>", "write only here, in place of the project (repeatable)"],
  ["--sandbox-no-write", "let the sandbox write nowhere"],
  ["--sandbox-read <path>", "let the sandbox read this (repeatable)"],
  ["--sandbox-network <host>", "let the sandbox reach this host (repeatable)"],
  ["--sandbox-env <name>", "pass this variable into the sandbox (repeatable)"],
  ["--sandbox-provider <host>", "let this host of the model's have the real key (repeatable)"],
  ["--sandbox-git-write", "let the sandbox commit, where nobody else works in the checkout"],
] as const;

export interface SandboxFlags {
  sandboxWrite?: string[];
  sandboxNoWrite?: boolean;
  sandboxRead?: string[];
  sandboxNetwork?: string[];
  sandboxEnv?: string[];
  sandboxProvider?: string[];
  sandboxGitWrite?: boolean;
}

/** The same flags, with those of the sandbox turned into its option. */
export function withSandboxRules<Flags extends SandboxFlags & Pick<RunOptions, "sandbox">>(
  flags: Flags,
) {
  const {
    sandboxWrite,
    sandboxNoWrite,
    sandboxRead,
    sandboxNetwork,
    sandboxEnv,
    sandboxProvider,
    sandboxGitWrite,
    ...rest
  } = flags;
  const rules = {
    write: sandboxNoWrite ? [] : sandboxWrite,
    read: sandboxRead,
    network: sandboxNetwork,
    env: sandboxEnv,
    providers: sandboxProvider,
    git: sandboxGitWrite ? ("write" as const) : undefined,
  };
  return { ...rest, sandbox: Object.values(rules).some(Boolean) ? rules : flags.sandbox };
}
