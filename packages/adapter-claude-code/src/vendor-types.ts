// Never run. It fails the build if the vendor's types stop having a field that we read.
import type {
  SDKAssistantMessageError,
  SDKControlGetContextUsageResponse,
  SDKControlGetUsageResponse,
  SDKControlInitializeResponse,
  SDKControlRequest,
  SDKMessage,
  SDKRateLimitInfo,
  SDKResultError,
  SDKStartupFailureReason,
  TerminalReason,
} from "@anthropic-ai/claude-agent-sdk";
import type { ContextUsage, ControlRequest, Handshake, Line, UsageReport } from "./messages.js";

/** The CLI sends these, as the tests on it show, but its types leave them out. */
type Unpublished = ".api_error" | ".model_usage_since_last_result" | ".prompt_submit_outcome";
type Published = Exclude<Line, { type: "command_lifecycle" }>;

export type ErrorCode =
  | SDKAssistantMessageError
  | SDKStartupFailureReason
  | SDKResultError["subtype"]
  | TerminalReason
  | NonNullable<SDKRateLimitInfo["errorCode"]>;

export type Checks = [
  Same<Undeclared<Published, SDKMessage>, Unpublished>,
  Same<Undeclared<ControlRequest, SDKControlRequest["request"]>, never>,
  Same<Undeclared<ContextUsage, SDKControlGetContextUsageResponse>, never>,
  Same<Undeclared<UsageReport, SDKControlGetUsageResponse>, never>,
  Same<Undeclared<Handshake, SDKControlInitializeResponse>, ".current_permission_mode">,
];
