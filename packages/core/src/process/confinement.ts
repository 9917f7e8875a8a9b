import type { Env, McpServer } from "../contract/options.js";
import type { Footprint, SandboxRules } from "../contract/sandbox.js";
import { unsupported } from "../errors/refusals.js";
import type { ResolvedEnv } from "./environment.js";
import type { Launch } from "./launch-spec.js";
import type { TempFiles } from "./temp-files.js";

/** What a sandbox is wanted for. */
export interface SandboxOrder {
  /** The agent's id. A plain command has none. */
  agent?: string;
  rules: SandboxRules;
  cwd: string;
  /** The environment as it would be without a sandbox. */
  env: ResolvedEnv;
  /** The part of it that the caller set. */
  givenEnv: Env;
  footprint: Footprint;
  mcp: Record<string, McpServer>;
  /** The adapter's temporary files, which the CLI may read and write. */
  files: TempFiles;
  /** It only asks the CLI something. That writes to no project, and may be done in the home. */
  isQuestion?: boolean;
}

/** A command as it is spawned, and the file to which its sandbox adds a line for each warning. */
export interface Wrapped {
  launch: Launch;
  warnings?: string;
}

/** One sandbox's rules, for a CLI and for its probes. */
export interface Confinement {
  /** The variables that get in. */
  readonly env: ResolvedEnv;
  /** Differs when a running process would have other rules. */
  readonly fingerprint: string;
  /** Only describes the command. Call `prepare` before it is spawned. */
  wrap(launch: Launch): Wrapped;
  prepare(): void;
  /** Whether a command in the sandbox could read this. */
  canRead(path: string): boolean;
  /** Where the host finds what the CLI knows by this path, if the CLI has such a thing. */
  locate(path: string): string | undefined;
  /** The path by which the CLI knows one of its own files. */
  asSeen(path: string): string;
  /** Removes what `prepare` made, once the processes have ended. */
  release(): void;
}

export interface SandboxProvider {
  confine(order: SandboxOrder): Confinement;
  /** Whether sandboxed runs in a project have sessions that the CLI does not see outside. */
  keepsHistory(order: Pick<SandboxOrder, "agent" | "cwd" | "env">): boolean;
}

// Global, so that two copies of core in one program see the same one.
const key = Symbol.for("anyagent.sandbox.v1");
const holder = globalThis as { [key]?: SandboxProvider };

export function registerSandbox(provider: SandboxProvider): void {
  holder[key] = provider;
}

export const registeredSandbox = () => holder[key];

export function confine(sandbox: true | SandboxRules, order: Omit<SandboxOrder, "rules">) {
  const provider = holder[key];
  if (provider) return provider.confine({ ...order, rules: sandbox === true ? {} : sandbox });
  throw unsupported(
    'The "sandbox" option needs this line in your program: import "anyagent/sandbox". Without the anyagent package, install and import "@anyagent/sandbox".',
  );
}

/** The one place where a sandbox wraps a command. `marker` must be on the outermost process too. */
export function wrapped(launch: Launch, marker: ResolvedEnv, confinement?: Confinement): Wrapped {
  if (!confinement) return { launch };
  const { launch: outer, warnings } = confinement.wrap(launch);
  return { launch: { ...outer, env: { ...outer.env, ...marker } }, warnings };
}
