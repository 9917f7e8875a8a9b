import type { Footprint } from "../../adapter/footprint.js";
import type { Env, McpServer, SandboxRules } from "../../protocol/option-values.js";
import { unsupported } from "../../protocol/refusals.js";
import type { ResolvedEnv } from "../../system/environment.js";
import type { Launch } from "../../system/launch-spec.js";
import type { TempFiles } from "./temp-files.js";

/** How a sandbox has the CLI renew its sign-in, outside. */
export interface Renewal {
  isRejected: boolean;
  /** An environment, and a path of the CLI, that lead to nothing which the agent can write. */
  env: ResolvedEnv;
  safePath(cli: string): string;
}

/** What a sandbox is wanted for. */
export interface SandboxRequest {
  /** The agent's id. A plain command has none. */
  agent?: string;
  rules: SandboxRules;
  cwd: string;
  /** The environment as it would be without a sandbox. */
  env: ResolvedEnv;
  /** The part of it that the caller set. */
  givenEnv: Env;
  footprint: Footprint;
  /** From the agent's own manifest, since its adapter need not be registered. */
  settingsPaths?: readonly string[];
  mcp: Record<string, McpServer>;
  /** The adapter's temporary files, which the CLI may read and write. */
  files: TempFiles;
  resume?: string;
  extraArgs?: string[];
  trustProject?: boolean;
  /** It only asks the CLI something. That writes to no project, and may be done in the home. */
  isQuestion?: boolean;
  renewSignIn?(renewal: Renewal): Promise<void>;
}

/** Who hears what a sandbox has to say. */
export interface SandboxListener {
  /** Without it, what was moved aside is told as a process warning. */
  warn?(message: string): void;
  /** The sandbox cannot keep its promises, so the work has failed. */
  stop(message: string): void;
}

/** One sandbox, for a CLI and for its probes. */
export interface Confinement {
  /** The variables that get in. */
  readonly env: ResolvedEnv;
  /** Differs when a running process would have other rules. */
  readonly fingerprint: string;
  listener?: SandboxListener;
  /** Only describes the command. Call `prepare` before it is spawned. */
  wrap(launch: Launch): Launch;
  /** Wait for it before the CLI is put to work, which needs a fresh sign-in. It never rejects. */
  ready(): Promise<void>;
  /** The provider has turned the CLI's sign-in down, and the CLI will try again. */
  onRejected(): void;
  prepare(): void;
  /** A CLI that was already running has got a prompt, so what it starts from now on is the agent's. */
  prompted(): void;
  /** Tells the listener which rule is behind each failure that this text shows. */
  explain(text: string): void;
  /** Wait for it before `rest`. It gives what the turn has started a moment to end. */
  quiet(): Promise<void>;
  /** Checks a turn's work while the CLI stays warm. */
  rest(): void;
  /** Whether a process that the agent started may have outlasted its turn. */
  readonly hasLeftovers: boolean;
  /** Ends a rest, and tells whether the running process still guards all that it must. */
  wake(): boolean;
  /** Whether a command in the sandbox could read this. */
  canRead(path: string): boolean;
  /** The text that the CLI gets in place of one of its files. */
  textOf(path: string): string | undefined;
  /** Where the host finds what the CLI knows by this path, if the CLI has such a thing. */
  locate(path: string): string | undefined;
  /** The path by which the CLI knows one of its own files. */
  asSeen(path: string): string;
  /** Checks the work a last time, and removes what `prepare` made. The processes must have ended. */
  release(): void;
}

export interface SandboxProvider {
  confine(request: SandboxRequest): Confinement;
  /** Whether sandboxed runs in a project have sessions that the CLI does not see outside. */
  keepsHistory(place: Pick<SandboxRequest, "agent" | "cwd" | "env">): boolean;
}

// Global, so that two copies of core in one program see the same one.
const key = Symbol.for("anyagent.sandbox.v2");
const holder = globalThis as { [key]?: SandboxProvider };

export function registerSandbox(provider: SandboxProvider): void {
  holder[key] = provider;
}

export const registeredSandbox = () => holder[key];

export function requireSandbox(): SandboxProvider {
  const provider = holder[key];
  if (provider) return provider;
  throw unsupported(
    'The "sandbox" option needs this line in your program: import "anyagent/sandbox". Without the anyagent package, install and import "@anyagent/sandbox".',
    { option: "sandbox" },
  );
}

export const rulesOf = (sandbox: true | SandboxRules) => (sandbox === true ? {} : sandbox);

/** The same sandbox for a checkout that we made, in which commits are safe unless the caller forbids them. */
export function forOwnCheckout(sandbox: boolean | SandboxRules | undefined) {
  if (sandbox !== true && (typeof sandbox !== "object" || !sandbox || Array.isArray(sandbox)))
    return sandbox;
  const rules = rulesOf(sandbox);
  return { ...rules, git: rules.git ?? "write" };
}

/** The one place where a sandbox wraps a command. `marker` must be on the outermost process too. */
export function wrapped(launch: Launch, marker: ResolvedEnv, confinement?: Confinement): Launch {
  if (!confinement) return launch;
  const outer = confinement.wrap(launch);
  return { ...outer, env: { ...outer.env, ...marker } };
}
