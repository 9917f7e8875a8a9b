import type { PatchAction } from "@anyagent/core/adapter";
import type { CodexError } from "./failures.js";

// The fields that we read. `codex app-server generate-ts --experimental` prints the whole protocol.

export type Item = { id: string; status?: string } & (
  | {
      type: "agentMessage";
      text: string;
      phase?: string | null;
      delivery?: string | null;
      questions?: AsyncQuestion[] | null;
    }
  | { type: "userMessage"; clientId?: string | null; content: { type: "text"; text: string }[] }
  | { type: "reasoning"; summary?: string[] }
  | { type: "imageGeneration" | "contextCompaction" }
  | {
      type: "commandExecution";
      command: string;
      cwd?: string;
      aggregatedOutput?: string | null;
      exitCode?: number | null;
    }
  | {
      type: "fileChange";
      changes: {
        path: string;
        diff?: string;
        kind: { type: PatchAction; move_path?: string | null };
      }[];
    }
  | {
      type: "mcpToolCall";
      server: string;
      tool: string;
      arguments: object | null;
      result?: { content: unknown } | null;
      error?: { message: string } | null;
    }
  | {
      type: "collabAgentToolCall";
      tool: string;
      prompt?: string | null;
      model?: string | null;
      receiverThreadIds: string[];
      agentsStates?: object;
    }
  | { type: "subAgentActivity"; kind: string; agentThreadId: string; agentPath: string }
  | { type: "webSearch"; query: string }
  | { type: "imageView"; path: string }
);

export interface AsyncQuestion {
  title: string;
  options?: string[] | null;
}

export interface BlockingQuestion {
  id: string;
  question: string;
  options?: { label: string; description: string }[] | null;
}

export interface Tokens {
  totalTokens: number;
  inputTokens: number;
  cachedInputTokens?: number;
  cacheWriteInputTokens?: number;
  outputTokens: number;
  reasoningOutputTokens?: number;
}

export interface Turn {
  id: string;
  status: string;
  error?: CodexError | null;
}

export interface HookRun {
  eventName: string;
  status: string;
  sourcePath: string;
  entries: { text: string }[];
}

type RateWindow = {
  usedPercent: number;
  windowDurationMins?: number | null;
  resetsAt?: number | null;
} | null;
type RateLimits = {
  rateLimits: {
    primary?: RateWindow;
    secondary?: RateWindow;
    credits?: { hasCredits: boolean; unlimited: boolean } | null;
    spendControlReached?: boolean | null;
    rateLimitReachedType?: string | null;
  };
};

export interface Page<Entry> {
  data: Entry[];
  nextCursor?: string | null;
}

/** One message for each method in `Table`. */
type ByMethod<Table> = {
  [Method in keyof Table]: { method: Method; params: Table[Method] & { threadId: string } };
}[keyof Table];

export type Notification = ByMethod<{
  "turn/started": { turn: Turn };
  "turn/completed": { turn: Turn };
  "turn/diff/updated": { diff: string };
  "turn/plan/updated": { plan: { step: string; status: string }[] };
  "thread/closed": object;
  "hook/completed": { run: HookRun };
  "rawResponseItem/completed": { item: HistoryItem };
  "item/started": { item: Item };
  "item/completed": { item: Item };
  "item/agentMessage/delta": { itemId: string; delta: string };
  "item/reasoning/summaryTextDelta": { delta: string };
  "item/reasoning/textDelta": { delta: string };
  "item/commandExecution/outputDelta": { itemId: string; delta: string };
  "thread/tokenUsage/updated": {
    turnId: string;
    tokenUsage: { total: Tokens; last: Tokens; modelContextWindow?: number | null };
  };
  "account/rateLimits/updated": RateLimits;
  "mcpServer/startupStatus/updated": { name: string; status: string; error?: string | null };
  error: { error: CodexError; willRetry: boolean };
  configWarning: { path?: string };
  warning: { message: string };
}>;

export type Question = ByMethod<{
  "item/commandExecution/requestApproval": { itemId: string; command?: string; cwd?: string };
  "item/fileChange/requestApproval": { itemId: string };
  "item/tool/requestUserInput": { questions: BlockingQuestion[] };
  "mcpServer/elicitation/request": {
    serverName: string;
    message: string;
    _meta?: { codex_approval_kind?: string; tool_name?: string; tool_params?: object } | null;
  };
}>;

/** Core pairs a reply with its request, and gives a question to `answer`. */
export type Message = Notification | { id: unknown; error?: CodexError };

export type ServerConfig = { tools?: Record<string, object> | null };

export interface UserConfig {
  mcp_servers?: Record<string, ServerConfig>;
  developer_instructions?: string | null;
  model?: string | null;
  model_provider?: string | null;
  oss_provider?: string | null;
  project_doc_fallback_filenames?: string[] | null;
  sandbox_mode?: string | null;
  default_permissions?: string | null;
  sandbox_workspace_write?: {
    writable_roots?: string[];
    network_access?: boolean;
    exclude_tmpdir_env_var?: boolean;
    exclude_slash_tmp?: boolean;
  } | null;
}

/** One source of settings, such as a file or the command line. */
export interface Layer {
  name: { type: string };
  config: unknown;
  disabledReason?: string | null;
}

export interface Hook {
  key: string;
  eventName: string;
  command?: string | null;
  source: string;
  sourcePath: string;
  enabled: boolean;
  isManaged: boolean;
  trustStatus: string;
  currentHash: string;
}

export interface Requirements {
  allowedSandboxModes?: string[] | null;
  featureRequirements?: Record<string, boolean | undefined> | null;
}

export interface SavedThread {
  id: string;
  name?: string | null;
  preview: string;
  cwd: string;
  /** Its rollout. */
  path?: string | null;
  updatedAt: number;
}

export interface OpenedThread {
  thread: { id: string };
  model?: string;
  approvalPolicy: unknown;
  approvalsReviewer: string;
  sandbox: { type: string };
  activePermissionProfile?: { id: string } | null;
}

/**
 * What each request of ours is answered with.
 * @public The test of the vendor's types imports it from generated code.
 */
export interface Results {
  initialize: unknown;
  "account/login/start": unknown;
  "account/read": { account: { type: string } | null; requiresOpenaiAuth: boolean };
  "account/rateLimits/read": RateLimits;
  "config/read": { config: UserConfig; layers?: Layer[] | null };
  "configRequirements/read": { requirements: Requirements | null };
  "hooks/list": { data: { hooks: Hook[] }[] };
  "skills/list": { data: { skills: { path: string; scope: string }[] }[] };
  "model/list": {
    data: {
      model: string;
      displayName?: string;
      supportedReasoningEfforts?: { reasoningEffort: string }[];
    }[];
  };
  "thread/start": OpenedThread;
  "thread/resume": OpenedThread;
  "thread/fork": OpenedThread;
  "thread/inject_items": unknown;
  "thread/read": { thread: Partial<SavedThread> };
  "thread/list": Page<SavedThread>;
  "thread/turns/list": Page<Turn & { items: Item[] }>;
  "thread/compact/start": unknown;
  "turn/start": { turn: Turn };
  "turn/steer": unknown;
  "turn/interrupt": unknown;
}

export type Request = <Method extends keyof Results>(
  method: Method,
  params: object,
) => Promise<Results[Method]>;

/** A call or its output, in the Responses API's shape. */
export interface HistoryItem {
  call_id?: string;
  namespace?: string;
  name?: string;
  arguments?: string;
  input?: string;
  output?: unknown;
}
