import type { RpcFormat } from "@anyagent/core/adapter";
import { failure } from "./failures.js";
/** The fields that we read from Pi's RPC output. */
export type Line =
  | Response
  | Dialog
  | { type: "message_update"; assistantMessageEvent: { type: string; delta: string } }
  | { type: "message_end"; message: Message }
  | ({ type: "tool_execution_start" } & NativeCall)
  | { type: "tool_execution_update"; toolCallId: string; partialResult?: { content?: unknown } }
  | {
      type: "tool_execution_end";
      toolCallId: string;
      toolName: string;
      result?: { content?: unknown };
      isError: boolean;
    }
  | { type: "turn_start" }
  | { type: "compaction_end"; willRetry?: boolean; result?: { usage?: NativeUsage } }
  | { type: "auto_retry_start"; attempt: number; maxAttempts: number; errorMessage: string }
  | { type: "extension_error"; event?: string; error: string }
  | { type: "agent_settled"; aborted?: boolean };

export interface Response {
  type: "response";
  id?: string;
  command: string;
  success: boolean;
  error?: string;
  data?: { disposition?: string; models?: Model[] } & State;
}

export interface State {
  sessionId: string;
  model?: Model;
  thinkingLevel?: string;
}

export interface Model {
  provider: string;
  id: string;
  name?: string;
  input?: string[];
  contextWindow?: number;
}

export interface Dialog {
  type: "extension_ui_request";
  id: string;
  method: string;
  title?: string;
  placeholder?: string;
  options?: string[];
  message?: string;
  notifyType?: string;
}

export interface NativeCall {
  toolCallId: string;
  toolName: string;
  args?: Record<string, unknown>;
}

export interface Message {
  role: string;
  content: { type: string; text?: string; textSignature?: string }[];
  stopReason?: string;
  errorMessage?: string;
  provider?: string;
  model?: string;
  usage?: NativeUsage;
}

export interface NativeUsage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  reasoning?: number;
  totalTokens: number;
  cost?: { total?: number };
}

/** Pi's commands and their responses. A request's result is the whole response. */
export const rpc: RpcFormat<Line> = {
  read(line) {
    if (line.type !== "response") return undefined;
    const { id, success } = line;
    return success ? { kind: "result", id, result: line } : { kind: "error", id, error: line };
  },
  request: (id, type, params) => ({ id: String(id), type, ...params }),
  failure: ({ command, error }: Response) => failure(error ?? `${command} failed.`),
};
