import type { Usage } from "@anyagent/core/adapter";

/** A piece of a reply. `cn` gives every provider's the shape of a chat completion. */
interface Choice {
  delta?: { content?: string | null; reasoning_content?: string | null; reasoning?: string | null };
  finish_reason?: string | null;
}

/** What `in-cli/reporter.js` prints. A loop inside another writes a summary. */
export type Line =
  | { type: "loop-start" }
  | { type: "loop-end" }
  | { type: "chunk"; choice?: Choice; model?: string }
  | { type: "stop"; reason: string }
  | { type: "reply-end"; usage: Usage }
  | { type: "retry"; message: string }
  | { type: "mcp-timeout"; server: string }
  | { type: "call"; id: string; tool: string; input: unknown }
  | { type: "result"; id: string; status: string; output: string }
  | { type: "end" };

/** The fields that the reporter reads from an entry of `cn`'s log. */
export interface LogEntry extends Usage {
  message: unknown;
  chunk?: { choices?: Choice[]; model?: string };
  error?: unknown;
}

/** The fields that the reporter reads from the conversation. */
export interface HistoryState {
  history: {
    toolCallStates?: {
      toolCallId: string;
      toolCall: { function: { name: string } };
      parsedArgs?: unknown;
      status: string;
      output?: { content: string }[];
    }[];
  }[];
}
