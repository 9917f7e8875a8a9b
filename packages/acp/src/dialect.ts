import type {
  ContentChunk,
  McpServer,
  PromptResponse,
  SessionUpdate,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk/unstable";
import type {
  AdapterEvent,
  Failure,
  Parser,
  PermissionRequest,
  ToolCall,
  Usage,
} from "@anyagent/core/adapter";

/** All that the agent has said so far about one call: its updates and its question, merged. */
export interface AcpToolCall extends ToolCallUpdate {
  /** Many agents first give the tool's name as the title, and replace it later. */
  firstTitle?: string;
}

/** A request that the agent answered with an error. */
export interface AcpError {
  /** The request, such as `session/load`. */
  method: string;
  code: number;
  /** The error's message, followed by the details in its `data`. */
  message: string;
  data?: unknown;
}

/** A session that is open and has had no prompt yet. */
export interface AcpSession {
  id: string;
  /** The version that the agent gave in the handshake. */
  agentVersion?: string;
  /** The values that the agent lists for an option, given by its id or its category. */
  choices(option: string): string[];
  /** The value that an option has now. */
  current(option: string): string | undefined;
  /**
   * Sets an option, such as `model`, `mode` or `thought_level`, and fails unless it took effect.
   * An agent with no config options gets `session/set_model` or `session/set_mode`.
   */
  select(option: string, value: string): Promise<void>;
  /**
   * Selects `value`. Without one, a reopened session gets the value that a new session starts with,
   * so that an earlier turn's choice ends with that turn. To learn it, a spare session is opened.
   */
  selectOrReset(option: string, value: string | undefined): Promise<void>;
  /** Any other request. `sessionId` is added to its parameters. */
  request(method: string, params?: object): Promise<unknown>;
}

/** A call as core is told of it, with every path that it would change if there are several. */
export type DescribedCall = PermissionRequest & { bySubagent?: boolean };

type ToolResult = Omit<Extract<AdapterEvent, { type: "tool-result" }>, "type" | "callId">;

/** Where one agent departs from the protocol. With no field set, it is taken at its word. */
export interface AcpDialect extends Pick<Parser, "stderr" | "exit"> {
  /** Offers `fs/read_text_file`, served from the disk, for an agent with no read tool. */
  servesReads?: boolean;
  /** The `_meta` of the client's capabilities, which switches on an agent's own extensions. */
  clientMeta?: Record<string, unknown>;
  /** Matches a prompt that the agent would run as a command. Default: a leading `/`. */
  commandStart?: RegExp;
  /** Merged over the parameters that open a session: add `_meta`, or empty `mcpServers`. */
  sessionParams?: object;
  /** Signs in by the method with this id if the agent asks. With `true`, the error lists the methods. */
  authenticate?: string | boolean;
  /** Runs after the handshake, before the session is opened. */
  prepare?(request: (method: string, params: object) => Promise<unknown>): Promise<void>;
  /** More servers for the session, beside the run's. Called after `prepare`. */
  extraServers?(): McpServer[];
  /** Runs once the session is open. Default: `selectOrReset` for the model and the effort. */
  configure?(session: AcpSession): Promise<void>;
  /** The model is an option that can be set at any time, so a warm agent is moved to another. */
  switchesModel?: boolean;
  /** Whether a new session could be resumed yet, from an agent that does not save it at once. */
  isSaved?(sessionId: string): boolean;
  /** Changes an update of the running turn, or drops it by returning `undefined`. */
  rewrite?(update: SessionUpdate): SessionUpdate | undefined;
  /** The events for an update that is not what it seems, such as a retry told as a thought. */
  translate?(update: SessionUpdate): AdapterEvent[] | undefined;
  /** Why the model stopped, from an agent that says `end_turn` whatever happened. */
  stopReason?(reply: PromptResponse): string | undefined;
  /** Corrects `guess`, which comes from the call's `kind`, `rawInput`, `locations` and diff. */
  toolCall?(call: AcpToolCall, guess: ToolCall): DescribedCall;
  /** Corrects `guess`, which comes from the call's `status`, `content` and `rawOutput`. */
  toolResult?(call: AcpToolCall, guess: ToolResult): ToolResult;
  /** Settles a permission question without core, which under `readOnly` refuses even a read. */
  permit?(call: ToolCall, native: AcpToolCall): "allow" | "deny" | undefined;
  /** Names the user's own rule or hook that raised a question, which only a person may then answer. */
  guard?(call: ToolCall, native: AcpToolCall): string | undefined;
  /**
   * Recognises the agent's own error in the first chunk of a message. That chunk is held back: it
   * fails the turn if nothing follows it, and is ordinary text otherwise.
   */
  errorInText?(text: string, chunk: ContentChunk): Failure | undefined;
  /** Corrects `guess`, whose reason or status comes from the error's code. */
  failure?(error: AcpError, guess: Failure): Failure;
  /** The token counts in a prompt's reply: usually `acpTokens`. Default: none are reported. */
  tokens?(reply: PromptResponse): Usage | undefined;
  /** Set if `tokens` are running totals, with what they count from. */
  tokensSince?: "process" | "session";
  /** `false` if the cost in `usage_update` is not the session's true total. */
  cost?: boolean;
}
