import {
  type AdapterEvent,
  type CodeMeaning,
  defineCodes,
  defineFailures,
  type Failure,
  fieldsOf,
  reasonForFailure,
  resetTimeIn,
} from "@anyagent/core/adapter";

/** An error as Codex reports it. */
export interface CodexError {
  message: string;
  additionalDetails?: string | null;
  codexErrorInfo?: unknown;
}

/** Codex publishes its types only through its own program, so a test compiles this against them. */
export const codes = {
  unauthorized: "auth",
  // Also for a workspace with no credits, and a key with no quota.
  usageLimitExceeded: { roughly: "rate-limit" },
  rateLimitExceeded: "rate-limit",
  apiKeySpendLimitExceeded: "billing",
  projectSpendLimitExceeded: "billing",
  organizationSpendLimitExceeded: "billing",
  contextWindowExceeded: "context-full",
  sessionBudgetExceeded: "limit",
  modelNotFound: "model-not-found",
  flexUnavailable: "unavailable",
  policyCapacityUnavailable: "unavailable",
  serverOverloaded: "unavailable",
  internalServerError: "unavailable",
  inferenceHookDenied: "blocked",
  cyberPolicy: "blocked",
  bioPolicy: "blocked",
  misalignmentPolicyViolation: "blocked",
  tooManyDenials: "blocked",
  // Where these hold a status, that tells more.
  httpConnectionFailed: { roughly: "unavailable" },
  responseStreamConnectionFailed: { roughly: "unavailable" },
  responseStreamDisconnected: { roughly: "unavailable" },
  responseTooManyFailedAttempts: { roughly: "unavailable" },
  activeTurnNotSteerable: null,
  badRequest: null,
  sandboxError: null,
  threadRollbackFailed: null,
  other: null,
} satisfies Record<string, CodeMeaning>;

const readCodes = defineCodes(codes);

// Codex's own sentences, for an error with no exact code. Core knows those of the providers.
const readWords = defineFailures({
  "session-not-found": /no rollout found|invalid session id/,
  auth: /access token could not be refreshed|^Missing environment variable/m,
  billing: /^Quota exceeded|^To use Codex with your ChatGPT plan/m,
  "rate-limit": /hit your usage limit/,
  blocked: /been flagged/,
  unavailable: /is at capacity|capacity is unavailable|stream disconnected before/,
  status: /(?:unexpected status|last status:) ?(\d{3})/,
});

const wordsOf = (error: CodexError) =>
  [error.message, error.additionalDetails].filter(Boolean).join(": ");

export function failureOf(error: CodexError): Failure {
  const message = wordsOf(error);
  const info = error.codexErrorInfo;
  const [code = info, details] = Object.entries(fieldsOf(info))[0] ?? [];
  const said = readWords(message);
  const status = said.status ?? (Number(fieldsOf(details).httpStatusCode) || undefined);
  const meaning = details && status ? {} : readCodes(code);
  const reason = meaning.isExact ? meaning.reason : (said.reason ?? meaning.reason);
  return { ...meaning, message, reason, status, raw: error };
}

/** Codex reports a reply that the model ended early as an error, which holds the API's reason. */
export const stopReasonIn = (error: CodexError) =>
  /Incomplete response returned, reason: (\w+)/.exec(wordsOf(error))?.[1];

/** The end of a turn that failed. `resets` are the times at which the account's limits lift. */
export function failedTurn(error: CodexError, timeZone?: string, resets?: Date[]): AdapterEvent {
  const stopReason = stopReasonIn(error);
  if (stopReason) return { type: "done", stopReason, raw: error };
  const failure = failureOf(error);
  const named = resetTimeIn(failure.message, timeZone);
  const isInNamedMinute = (time: Date) => !named || Math.abs(+named - +time) < 60_000;
  const isLimit = reasonForFailure(failure) === "rate-limit";
  const retryAt = isLimit ? (resets?.find(isInNamedMinute) ?? named) : undefined;
  return { type: "failed", ...failure, retryAt };
}

/** The MCP server that kept a thread from opening, if one did. */
export function* failedServer(error: CodexError): Generator<AdapterEvent> {
  const [, server, message] =
    /required MCP servers failed to initialize: ([^:]+): (.*)/s.exec(error.message) ?? [];
  if (server) yield { type: "mcp-failed", server, message };
}

export function retryEvent(error: CodexError): AdapterEvent {
  const failure = failureOf(error);
  const [, attempt, maxAttempts, after, inBrackets] =
    /^Reconnecting\.\.\. (\d+)\/(\d+)(?:: (.+)| \((.+)\))$/s.exec(failure.message) ?? [];
  failure.message = after ?? inBrackets ?? failure.message;
  // A proxy may reject only WebSockets, which says nothing of the credentials.
  if (/403.*url: wss?:/s.test(failure.message)) failure.reason = "unavailable";
  const count = attempt ? { attempt: Number(attempt), maxAttempts: Number(maxAttempts) } : {};
  return { type: "retry", ...failure, ...count };
}
