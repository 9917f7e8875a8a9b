import type { PatchAction } from "@anyagent/core/adapter";
// The fields that we read from `codex exec --json`.

export type Item = { id: string; status?: string } & (
  | { type: "agent_message" | "reasoning"; text: string; phase?: string }
  | { type: "error"; message: string }
  | { type: "command_execution"; command: string; aggregated_output?: string }
  | { type: "file_change"; changes: { path: string; kind: PatchAction }[] }
  | {
      type: "mcp_tool_call";
      server: string;
      tool: string;
      arguments: object | null;
      result?: { content: unknown } | null;
      error?: { message: string } | null;
    }
  | { type: "collab_tool_call"; tool: string; prompt?: string | null }
  | { type: "web_search"; query: string }
);

export type Line =
  | { type: "thread.started"; thread_id: string }
  | { type: "item.started" | "item.completed"; item: Item }
  | { type: "turn.completed"; usage?: Tokens }
  | { type: "turn.failed"; error: { message: string } }
  | { type: "error"; message: string };

interface Tokens {
  input_tokens?: number;
  output_tokens?: number;
  cached_input_tokens?: number;
  cache_write_input_tokens?: number;
  reasoning_output_tokens?: number;
}
