import { type AdapterEvent, type CodeMeaning, defineCodes } from "@anyagent/core/adapter";
import type { ResultLine, RetryLine } from "./messages.js";
import type { ErrorCode } from "./vendor-types.js";

/** What earlier lines of the turn said about a failure that the result only hints at. */
export interface Clues {
  apiError?: string;
  retryAt?: Date;
  /** The code of the limit that turned the request down. */
  limitCode?: string;
  /** Why a hook stopped the turn. */
  hookNotice?: string;
  /** The last structured answer that Claude turned down, and why. */
  rejectedAnswer?: unknown;
  rejection?: string;
}

const askAdmin = { reason: "auth", advice: "Ask your organization's admin for access." } as const;

/** The CLI also sends these, which its types leave out. */
type Unpublished = "org_disabled_credential" | "hook_denied" | "refusal";

/** Claude's codes, from any of the fields that explain a failure. */
const readCodes = defineCodes({
  // Of a model request. Claude gives the first to every 401 and 403, also one for moderation.
  authentication_failed: { roughly: "auth" },
  cloud_credential_error: { reason: "auth", advice: "Renew the cloud provider's credentials." },
  oauth_org_not_allowed: askAdmin,
  verification_required: { reason: "auth", advice: "Complete the verification with Anthropic." },
  account_on_hold: { reason: "billing", advice: "Ask Anthropic to lift the hold on the account." },
  billing_error: "billing",
  org_disabled_credential: "billing",
  credits_required: "billing",
  rate_limit: "rate-limit",
  overloaded: "unavailable",
  server_error: "unavailable",
  model_not_found: "model-not-found",
  max_output_tokens: "limit",
  refusal: "blocked",
  invalid_request: null,
  unknown: null,

  // Of a start.
  gateway_signin_required: "auth",
  org_signin_ended: "auth",
  org_pin_mismatch: "auth",
  org_pin_api_key_conflict: { reason: "auth", advice: "Remove the key, and sign in instead." },
  org_verify_failed: { roughly: "auth" },
  org_config_refused: "auth",
  gateway_access_denied: askAdmin,
  provider_not_allowed: askAdmin,
  consumer_terms_review_in_terminal: { reason: "auth", advice: "Run claude to review the terms." },
  consumer_terms_accept_on_web: { reason: "auth", advice: "Accept the terms on claude.ai." },
  org_config_required_unavailable: "unavailable",
  remote_settings_required_unavailable: "unavailable",
  worktree_unverified: { reason: "unavailable", advice: "Try again." },
  cli_version_too_old: { reason: "outdated", advice: "Upgrade it with: claude update" },
  resume_target_not_found: "session-not-found",
  bypass_root: null,
  config_file_invalid: null,
  cwd_unavailable: null,
  initialize_fields_not_delivered: null,
  initialize_not_first: null,
  managed_settings_invalid: null,
  managed_settings_not_delivered: null,
  proxy_invalid: null,
  sandbox_required_unavailable: null,
  session_held_by_background: null,
  shell_tool_missing: null,
  sideload_flags_disabled: null,
  temp_dir_unusable: null,
  worktree_resume_refused: null,

  // Of a turn.
  prompt_too_long: "context-full",
  blocking_limit: "context-full",
  rapid_refill_breaker: "context-full",
  error_max_turns: "limit",
  max_turns: "limit",
  error_max_budget_usd: "limit",
  budget_exhausted: "limit",
  five_hour_line_reached: "rate-limit",
  hook_stopped: "blocked",
  hook_denied: "blocked",
  aborted_streaming: null,
  aborted_tools: null,
  api_error: null,
  background_requested: null,
  completed: null,
  conversation_ended: null,
  error_during_execution: null,
  error_max_structured_output_retries: null,
  image_error: null,
  malformed_tool_use_exhausted: null,
  model_error: null,
  stop_hook_prevented: null,
  structured_output_retry_exhausted: null,
  tool_deferred: null,
  tool_deferred_unavailable: null,
  turn_setup_failed: null,
} satisfies Record<ErrorCode | Unpublished, CodeMeaning>);

export function retryEvent(line: RetryLine, { retryAt }: Clues): AdapterEvent {
  const status = line.error_status ?? undefined;
  const meaning = readCodes(line.error);
  const cause = status ? `answered ${status} (${line.error})` : "could not be reached";
  const nextTry = new Date(Date.now() + line.retry_delay_ms);
  return {
    type: "retry",
    ...{ ...meaning, status, message: `The model server ${cause}.`, raw: line },
    attempt: line.attempt,
    maxAttempts: line.max_retries,
    retryAt: meaning.reason === "rate-limit" ? (retryAt ?? nextTry) : undefined,
  };
}

export function failureEvent(line: ResultLine, clues: Clues): AdapterEvent {
  const ending = `the turn ended with "${line.terminal_reason ?? line.subtype}".`;
  const own = line.is_error ? line.errors?.join("\n") || line.result : clues.hookNotice;
  const message = own || ending;
  if (line.subtype === "error_max_structured_output_retries") {
    const errors = [message, clues.rejection].filter(Boolean).join("\n");
    return { type: "failed", code: "Parse", message: errors, raw: clues.rejectedAnswer };
  }
  const { startup_failure_reason, subtype, api_error, terminal_reason, stop_reason } = line;
  const meaning = readCodes(
    startup_failure_reason,
    subtype,
    api_error,
    // A limit that resets needs no credits.
    clues.apiError === "rate_limit" && !clues.retryAt ? clues.limitCode : undefined,
    clues.apiError,
    terminal_reason,
    stop_reason,
  );
  const retryAt = meaning.reason === "rate-limit" ? clues.retryAt : undefined;
  const status = line.api_error_status ?? undefined;
  const option = subtype === "error_max_turns" ? "maxTurns" : undefined;
  return { type: "failed", message, ...meaning, status, retryAt, option, raw: line };
}
