// Never run. It fails the build if the vendor's types stop having a field that we read.
import type {
  SDKControlInitializeResponse,
  SDKControlRequest,
  SDKMessage,
} from "@anthropic-ai/claude-agent-sdk";
import type { ControlRequest, Handshake, Line } from "./messages.js";

/** The CLI sends these, as the tests on it show, but its types leave them out. */
type Unpublished = ".api_error" | ".model_usage_since_last_result" | ".prompt_submit_outcome";

export type Checks = [
  Same<Undeclared<Line, SDKMessage>, Unpublished>,
  Same<Undeclared<ControlRequest, SDKControlRequest["request"]>, never>,
  Same<Undeclared<Handshake, SDKControlInitializeResponse>, ".current_permission_mode">,
];
