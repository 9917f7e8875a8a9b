/** The fields that we read from Claude's stream-json output. */
export type Line =
  | SystemLine
  | {
      type: "rate_limit_event";
      rate_limit_info?: { status?: string; resetsAt?: number; errorCode?: string };
    }
  | { type: "command_lifecycle"; command_uuid: string; state: string }
  | StreamLine
  | AssistantLine
  | UserLine
  | ResultLine;

type Input = Record<string, unknown>;

export type SystemLine =
  | { type: "system"; subtype: "hook_started"; hook_name: string }
  | {
      type: "system";
      subtype: "hook_response";
      hook_event: string;
      hook_name: string;
      stdout?: string;
      stderr?: string;
      outcome?: "success" | "error" | "cancelled";
      /** For an HTTP hook, the reply's status. */
      exit_code?: number;
    }
  | {
      type: "system";
      subtype: "init";
      session_id: string;
      model?: string;
      mcp_servers?: { name: string; status: string }[];
    }
  | {
      type: "system";
      subtype: "informational";
      content: string;
      prevent_continuation?: boolean;
      prompt_submit_outcome?: { reason?: string };
    }
  | { type: "system"; subtype: "compact_boundary" }
  | { type: "system"; subtype: "status"; status: string | null }
  | RetryLine;

export interface StreamLine {
  type: "stream_event";
  parent_tool_use_id?: string | null;
  event: StreamEvent;
}

type StreamEvent =
  | { type: "message_start"; message?: Reply }
  | { type: "message_delta"; delta: { stop_reason?: string | null }; usage?: Partial<TokenCounts> }
  | { type: "content_block_start"; content_block?: { type: "tool_use"; name: string } }
  | { type: "content_block_delta"; delta: Delta };

type Delta =
  | { type: "text_delta"; text: string }
  | { type: "thinking_delta"; thinking: string }
  | { type: "input_json_delta"; partial_json: string };

export interface RetryLine {
  type: "system";
  subtype: "api_retry";
  attempt: number;
  max_retries: number;
  retry_delay_ms: number;
  error_status: number | null;
  error: string;
}

export interface Reply {
  id?: string;
  model?: string;
  usage?: TokenCounts;
}

export interface AssistantLine {
  type: "assistant";
  parent_tool_use_id?: string | null;
  /** Set when the text is the CLI's report of an API failure, not the model's. */
  error?: string;
  message: Reply & {
    stop_reason?: string | null;
    content: (
      | { type: "thinking"; thinking: string }
      | { type: "text"; text: string }
      | { type: "tool_use"; id: string; name: string; input: Input }
    )[];
  };
}

export interface UserLine {
  type: "user";
  parent_tool_use_id?: string | null;
  message: {
    content:
      | string
      | (
          | { type: "text"; text: string }
          | { type: "tool_result"; tool_use_id: string; content?: unknown; is_error?: boolean }
        )[];
  };
  tool_use_result?: ToolDetails | null;
}

/** What some tools report beside the text for the model. */
export interface ToolDetails {
  filePath?: string;
  type?: string;
  originalFile?: string | null;
  newTodos?: { content: string; status: string }[];
}

export interface TokenCounts {
  input_tokens: number;
  output_tokens: number;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
}

interface ModelUsage {
  inputTokens: number;
  outputTokens: number;
  cacheReadInputTokens: number;
  cacheCreationInputTokens: number;
  costUSD?: number;
}

export interface ResultLine {
  type: "result";
  subtype: string;
  is_error: boolean;
  session_id?: string;
  result?: string;
  errors?: string[];
  structured_output?: unknown;
  /** How many replies the model gave. */
  num_turns?: number;
  /** What began the turn. */
  origin?: { kind: string };
  user_message_uuids?: string[];
  terminal_reason?: string;
  stop_reason?: string | null;
  api_error?: string;
  api_error_status?: number | null;
  startup_failure_reason?: string;
  permission_denials?: { tool_name: string; tool_use_id: string; tool_input: Input }[];
  usage?: {
    input_tokens: number;
    output_tokens: number;
    cache_read_input_tokens?: number;
    cache_creation_input_tokens?: number;
  };
  modelUsage?: Record<string, ModelUsage>;
  model_usage_since_last_result?: Record<string, ModelUsage>;
}

export type ControlRequest =
  | {
      subtype: "can_use_tool";
      tool_name: string;
      tool_use_id: string;
      input: Input;
      decision_reason?: string;
      decision_reason_type?: string;
      classifier_approvable?: boolean;
      matched_ask_rule?: { tool_name: string; rule_content?: string };
    }
  | {
      subtype: "hook_callback";
      callback_id: string;
      tool_use_id: string;
      input: { tool_name: string; tool_input: Input };
    };

export interface ContextUsage {
  maxTokens?: number;
}

interface RateLimit {
  utilization: number | null;
  resets_at: string | null;
}

export interface UsageReport {
  rate_limits?: {
    five_hour?: RateLimit | null;
    seven_day?: RateLimit | null;
    extra_usage?: { is_enabled: boolean; utilization: number | null } | null;
  } | null;
}

export interface HooksListing {
  hooks: { event: string; editable?: { config?: { args?: string[] } } }[];
  bareMode?: { exitHint: string };
}

export interface Handshake {
  current_permission_mode?: string;
  hooks_applied?: boolean;
  commands?: { name: string }[];
  agents?: { name: string }[];
  models?: { value: string; displayName?: string; supportedEffortLevels?: string[] }[];
}

export interface SettingsReport {
  /** What the next request will have, with any alias resolved. */
  applied?: { model?: string };
  /** The user's and the project's settings, merged. */
  effective?: {
    model?: string;
    sandbox?: { enabled?: boolean };
    env?: Record<string, string>;
    permissions?: { ask?: string[]; disableBypassPermissionsMode?: string };
  };
}
