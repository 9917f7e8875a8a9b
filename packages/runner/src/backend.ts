import type { Usage } from "@anyagent/core";
import type { CompiledSchema } from "@anyagent/core/internal";
import type { PreparedTool, ToolOutcome } from "@anyagent/tools";
import type { Message, RunnerToolCall } from "./messages.js";

/** One request to a model API, or one whole run of a coding agent. */
export interface BackendCall {
  runId: string;
  model?: string;
  instructions: string;
  messages: readonly Message[];
  tools: readonly Omit<PreparedTool, "call">[];
  /** The schema that the final answer must pass. */
  output?: CompiledSchema;
  /** The call only asks for an earlier answer again, in the form of `output`. */
  isCorrection: boolean;
  signal: AbortSignal;
  /** Whether a tool may have run inside this call, as on a coding agent. If so, never repeat it. */
  hasActed(): boolean;
}

/** A model's reply: the answer, or tools for the Runner to call. */
export interface ModelReply {
  /** The reply's text. */
  content: string;
  toolCalls?: RunnerToolCall[];
  /** What this call used. */
  usage?: Usage;
  /** See {@link Message}. */
  native?: unknown;
}

/** How a provider reaches the turn while it works. */
export interface TurnHooks {
  delta(type: "text-delta" | "reasoning-delta", text: string): void;
  /** Withdraws this many characters from the end of the streamed text. */
  discard(length: number): void;
  warn(message: string): void;
  markActed(): void;
  /** For a provider that runs the tool loop itself. Rejects once past `maxToolIterations`. */
  useTool(name: string, input: unknown, signal: AbortSignal): Promise<ToolOutcome>;
}

/** Either kind of provider, as a turn uses it. */
export type Backend = (call: BackendCall, hooks: TurnHooks) => Promise<ModelReply>;
