/** What the plugin is told, in a file beside it. */
export interface PluginSettings {
  id: string;
  /** The variable that equals `id` in the one process where the plugin may act. */
  marker: string;
  /** Variables that are for the CLI alone, not for the commands that it runs. */
  privateEnv: string[];
  /** Added to the system prompt. */
  system: string[];
  /** Present if the project is not trusted: the folders of skills to put back, and the servers to take out. */
  untrusted?: { usersSkills: string[]; projectServers: string[] };
  hasEffort: boolean;
  /** Every tool outside this list waits for the host's verdict. Absent: only a write waits. */
  unaskedTools?: string[];
  /** The agent that a restricted run must use, and its tools. Such a run gets no configured MCP server. */
  restricted?: { agent: string; tools: string[] };
  workingAgent: string;
  planningAgents: string[];
  /** Tools that the model is not offered, and may not call. */
  withheldTools: string[];
  withheldMessage: string;
  /** The run's MCP servers, each with what its tools' names start with. */
  servers: Record<string, string>;
  isResumed: boolean;
  /** The run must know of a plugin that did not load. */
  checksPlugins: boolean;
}

export interface ToolPart {
  sessionID: string;
  callID: string;
  tool: string;
  state: {
    status: string;
    input: Record<string, unknown>;
    output?: string;
    error?: string;
    metadata?: unknown;
  };
}

export interface StepPart {
  id: string;
  reason?: string;
  cost: number;
  tokens: {
    input: number;
    output: number;
    reasoning: number;
    cache: Record<"read" | "write", number>;
  };
}

/** Whose reply it is: the agent's own, a subagent's, or a summary of the history. */
export type Speaker = "agent" | "subagent" | "summary";

/** A call that waits for a verdict. */
export interface Question {
  callId: string;
  tool: string;
  input: Record<string, unknown>;
  /** One of the CLI's own rules asks, and not the plugin. */
  isOwnRule: boolean;
}

export interface UserQuestion {
  question: string;
  options: { label: string; description: string }[];
  multiple?: boolean;
}

/** A rule of the user's that asks first, and refuses instead in a run with nobody to ask. */
export interface AskRule {
  permission: string;
  pattern: string;
}

/** A line that the plugin prints among the protocol's own. */
export type Report =
  | {
      anyagent: "ready";
      directory: string;
      restrictedAgent?: string;
      idleAgents: string[];
      askRules: AskRule[];
    }
  | ({ anyagent: "ask"; ticket: string } & Question)
  | { anyagent: "plugin-failed"; message: string }
  | { anyagent: "question"; ticket: string; questions: UserQuestion[] }
  /** A message of the user's is about to be saved. */
  | { anyagent: "user"; id: string }
  /** A part that the model is not sent has been saved. */
  | { anyagent: "note"; text: string }
  /** `to` is the message of the user's that the reply is to. */
  | { anyagent: "request"; speaker: Speaker; to?: string }
  | { anyagent: "response"; speaker: Speaker }
  | { anyagent: "delta"; kind: "text" | "reasoning"; text: string }
  /** The Responses API has begun another message of one reply. */
  | { anyagent: "message"; phase?: string }
  | { anyagent: "tool"; speaker: Speaker; part: ToolPart; isBlocked?: boolean }
  | { anyagent: "step"; speaker: Speaker; model?: string; part: StepPart }
  | {
      anyagent: "retry";
      speaker: Speaker;
      message: string;
      attempt?: number;
      status?: number;
      body?: string;
      next?: number;
    }
  | { anyagent: "error"; status?: number }
  | { anyagent: "mcp-failed"; server: string; message?: string };

/** For each tool or wildcard: one action, or an action for each pattern. */
export type Permissions = Record<string, string | Record<string, string>>;

/** The fields that the plugin reads and changes in the CLI's merged configuration. */
export interface Config {
  mcp?: Record<string, unknown>;
  instructions?: string[];
  skills?: { paths?: string[] };
  /** Only Kilo Code has these two. */
  instruction_origins?: object;
  skill_path_origins?: object;
  permission?: Permissions;
  default_agent?: string;
  agent?: Record<
    string,
    { mode?: string; disable?: boolean; permission?: Permissions } | undefined
  >;
}

type Session = { sessionID: string };

/** The hooks that the plugin uses. The CLI goes on with a hook's last argument as it was left. */
export interface Hooks<Event, Part> {
  config(config: Config): Promise<void>;
  event(input: { event: Event }): Promise<void>;
  "chat.message"(input: Session, output: { message: UserMessage }): Promise<void>;
  "experimental.chat.messages.transform"(
    input: unknown,
    output: { messages: { parts: Part[] }[] },
  ): Promise<void>;
  "experimental.compaction.autocontinue"(
    input: Session,
    output: { enabled: boolean },
  ): Promise<void>;
  "experimental.chat.system.transform"(input: unknown, output: { system: string[] }): Promise<void>;
  "tool.execute.before"(
    input: { tool: string; callID: string },
    output: { args: Record<string, unknown> },
  ): Promise<void>;
  "tool.execute.after"(
    input: { tool: string },
    output: { output: string; metadata?: { loaded?: string[] } },
  ): Promise<void>;
}

export interface UserMessage {
  id: string;
  model: { variant?: string };
}
