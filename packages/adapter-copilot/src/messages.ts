import type { ModelUsage, Usage } from "@anyagent/core/adapter";
// The fields that we read from the server.

export interface Question {
  requestId: string;
  resolvedByHook?: boolean;
  permissionRequest: {
    kind: string;
    toolCallId?: string;
    toolName?: string;
    toolArgs?: unknown;
    /** The administrator's rules want a person to approve the call. */
    managedApprovalRequired?: boolean;
  };
}

/** A subagent's events have an `agentId`. */
export type SessionEvent = { agentId?: string } & (
  | { type: "user.message"; data: { content: string; delivery?: string; source?: string } }
  | { type: "tool.execution_partial_result"; data: { toolCallId: string; partialOutput: string } }
  | { type: "session.usage_info"; data: { currentTokens: number; tokenLimit: number } }
  | {
      type: "session.compaction_complete";
      data: {
        success: boolean;
        compactionTokensUsed?: Omit<ModelUsage, "costUsd" | "reasoningTokens">;
      };
    }
  | { type: "session.todos_changed" }
  | { type: "abort" }
  | { type: "assistant.message_delta"; data: { deltaContent: string } }
  | { type: "assistant.reasoning_delta"; data: { deltaContent: string } }
  | {
      type: "assistant.message";
      data: {
        content: string;
        phase?: string;
        chunkIndex?: number;
        chunkCount?: number;
        toolRequests?: unknown[];
        reasoningText?: string;
      };
    }
  | { type: "assistant.turn_start" }
  | {
      type: "assistant.usage";
      data: Omit<Usage, "costUsd"> & {
        model?: string;
        finishReason?: string;
        interactionType?: string;
      };
    }
  | { type: "assistant.turn_retry" }
  | {
      type: "model.call_failure";
      data: { statusCode?: number; errorMessage?: string; errorCode?: string };
    }
  | {
      type: "tool.execution_start";
      data: {
        toolCallId: string;
        toolName: string;
        arguments?: unknown;
        parentToolCallId?: string;
      };
    }
  | { type: "tool.execution_complete"; data: Completion }
  | { type: "permission.requested"; data: Question }
  | { type: "hook.end"; data: { hookType: string; error?: { message: string; source?: string } } }
  | { type: "session.error"; data: SessionError }
  | { type: "session.warning"; data: { warningType: string; message: string } }
  | { type: "session.mcp_server_status_changed"; data: { serverName: string } & ServerStatus }
  | { type: "session.idle"; data: { aborted?: boolean } }
);

export interface Completion {
  toolCallId: string;
  success: boolean;
  result?: { content?: string };
  error?: { message?: string; code?: string };
  shellExecution?: { exitCode?: number };
  fileEdits?: { path: string; kind: string }[];
}

export interface SessionError {
  errorType: string;
  errorCode?: string;
  remediation?: string;
  message: string;
  statusCode?: number;
}

export interface ServerStatus {
  status: string;
  error?: string;
}

/** What Copilot sends when it invokes one of the session's hooks. */
export interface HookCall {
  hookType?: string;
  input?: {
    toolName: string;
    toolArgs?: unknown;
    toolResult?: { textResultForLlm?: string; contents?: unknown };
  };
}

export interface UserQuestion {
  question: string;
  choices?: string[];
}

export interface Quota {
  isUnlimitedEntitlement: boolean;
  entitlementRequests: number;
  remainingPercentage: number;
  resetDate?: string;
  usageAllowedWithExhaustedQuota?: boolean;
  overageAllowedWithExhaustedQuota?: boolean;
}

/** The results that we read. */
export interface Results {
  "session.managedSettings.get": { bypassPermissionsDisabled: boolean; settings?: unknown };
  "session.list": {
    sessions: {
      sessionId: string;
      modifiedTime: string;
      summary?: string;
      context?: { cwd?: string };
    }[];
  };
  "sessions.readPersistedEvents": { events: SessionEvent[]; cursor: string; hasMore: boolean };
  "session.plan.readSqlTodos": { rows: { title?: string; status?: string }[] };
  "account.getQuota": { quotaSnapshots: Record<string, Quota | undefined> };
  "sessions.fork": { sessionId?: string };
  "session.mcp.list": { servers?: ({ name: string } & ServerStatus)[] };
}

export interface Message {
  method?: string;
  params?: { event?: SessionEvent };
}
