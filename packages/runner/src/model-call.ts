import type { CompiledSchema, Usage } from "@anyagent/core";
import type { PreparedTool, ToolOutcome } from "@anyagent/tools";
import type { Agent } from "./agent.js";
import type { Message, RunnerToolCall } from "./messages.js";

/** One request to a model API, or one whole run of a coding agent. */
export interface ModelCall {
  agent: Agent;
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
  content: string;
  toolCalls?: RunnerToolCall[];
  usage?: Usage;
  /** See {@link Message}. */
  native?: unknown;
}

/** Wraps each model call. It may pass `next` a changed call, call it again, or answer by itself. */
export type Middleware = (
  call: ModelCall,
  next: (call?: ModelCall) => Promise<ModelReply>,
) => ModelReply | Promise<ModelReply>;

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
export type Backend = (call: ModelCall, hooks: TurnHooks) => Promise<ModelReply>;

/** The first middleware is the outermost. */
export async function through(
  [first, ...rest]: readonly Middleware[],
  call: ModelCall,
  send: (call: ModelCall) => Promise<ModelReply>,
): Promise<ModelReply> {
  return first ? first(call, (changed = call) => through(rest, changed, send)) : send(call);
}
