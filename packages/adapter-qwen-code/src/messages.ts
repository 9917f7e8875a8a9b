/** The fields that we read from Qwen Code's stream-json output. */
export type Line =
  | SystemLine
  | { type: "stream_event"; parent_tool_use_id?: Parent; event: { type: string; delta?: Delta } }
  | {
      type: "assistant";
      parent_tool_use_id?: Parent;
      message: { content: Block[]; usage?: NativeUsage };
    }
  | { type: "user"; message: { content: string | Block[] } }
  | ResultLine;

export type SystemLine = { type: "system" } & (
  | {
      subtype: "init";
      session_id: string;
      model?: string;
      permission_mode?: string;
      tools?: string[];
      mcp_servers?: { name: string; status: string }[];
    }
  /** The model is asked again: to go on from its text, or to start over. */
  | { subtype: "retry"; data: { preserveText: boolean } }
);

/** The call that started the subagent to which a line belongs. */
type Parent = string | null;

type Input = Record<string, unknown>;

type Delta = { type: "text_delta"; text: string } | { type: "thinking_delta"; thinking: string };

export type Block =
  | { type: "tool_use"; id: string; name: string; input: Input }
  | { type: "tool_result"; tool_use_id: string; content?: unknown; is_error?: boolean };

export interface NativeUsage {
  /** Includes the cache tokens. */
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens?: number;
}

export interface ResultLine {
  type: "result";
  subtype: string;
  is_error: boolean;
  result?: string;
  usage?: NativeUsage;
  error?: { message?: string };
  permission_denials?: { tool_name: string; tool_use_id: string; tool_input: Input }[];
}

export interface ControlRequest {
  subtype: "can_use_tool";
  tool_name: string;
  tool_use_id: string;
  input: Input;
}

export interface Handshake {
  effort_status?: { applied: boolean; reason?: string };
}

export interface ModelList {
  models: { id: string; label?: string }[];
}
