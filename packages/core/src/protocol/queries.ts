import type { AgentEvent } from "./events.js";

/** Whether the CLI is signed in. Finding out costs no tokens. */
export interface AuthStatus {
  /** Whether the user is signed in. A key that is set counts, even if it is not valid. */
  state: "authenticated" | "unauthenticated" | "unknown";
  /** What will pay for a run. */
  billing?: "subscription" | "api-key";
  /** The command that signs in. */
  hint?: string;
}

/** A model that the CLI offers. Its `id` is a value for the `model` option. */
export interface ModelInfo {
  id: string;
  name?: string;
  efforts?: string[];
}

/** A conversation that the CLI has saved. Its `id` is a value for the `resume` option. */
export interface SessionInfo {
  /** Pass it as `resume`, or to `agent.history()`. */
  id: string;
  /** The CLI's own title for it, or else the start of its first prompt. */
  title: string;
  /** The folder that the session works in. */
  cwd: string;
  /** When the session last changed. */
  updatedAt: Date;
}

/** One of a subscription's allowances, such as that of five hours. */
export interface UsageWindow {
  label: string;
  usedPercent: number;
  resetsAt?: Date;
  /** Runs go on when it is used up, on credits or at an extra charge. */
  allowsOverage?: boolean;
}

/** How much of a subscription's allowances is used up. */
export interface UsageStatus {
  state: "ok" | "near-limit" | "exhausted" | "unknown";
  windows: UsageWindow[];
}

/** What `agent.check()` found, when nothing is known to stand in a run's way. */
export interface Readiness {
  /** The installed CLI's version, or `unknown` for an agent that has none. */
  version: string;
  /** Its `state` is `authenticated` or `unknown`. */
  auth: AuthStatus;
}

/** One turn of a saved session. Unless it failed or was interrupted, its last event is `done`. */
export interface PastTurn {
  prompt: string;
  events: AgentEvent[];
}
