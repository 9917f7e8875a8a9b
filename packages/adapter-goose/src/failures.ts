import type { AcpError } from "@anyagent/acp";
import {
  type AdapterEvent,
  defineFailures,
  type Failure,
  parseJson,
  valueAt,
} from "@anyagent/core/adapter";

/** The id of a message that goose wrote itself. */
const ownMessageId = /^msg_[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

const failureIn = defineFailures({
  "rate-limit": /^(Ran into this error: Rate limit exceeded|RateLimitExceeded)/,
  auth: /^Ran into this error: Authentication (error|failed)/,
  "model-not-found": /^Ran into this error: Request failed: Resource not found \(404\)/,
  unavailable: /^(Ran into this error: Server error|Network error: |ServerError|NetworkError)/,
  "no-answer": /^The model returned an empty response\. Please resend/,
  blocked: /^The provider refused this request\./,
  "context-full":
    /^Unable to continue: Context limit|^Ran into this error trying to compact: .*[Cc]ontext/,
  limit: /^I've reached the maximum number of actions I can do without user input\./,
});

/** goose sends most model errors as the assistant's text, and then ends the turn as usual. */
export function errorInText(
  text: string,
  chunk: { messageId?: string | null },
): Failure | undefined {
  const { reason } = failureIn(text);
  const isError = reason !== undefined || text.startsWith("Ran into this error");
  if (!isError || !ownMessageId.test(chunk.messageId ?? "")) return undefined;
  const advice = /^Ran into this error: |\n\nPlease (retry if|resend your|start a new) .*$/g;
  return { message: text.replace(advice, ""), reason };
}

export function failure({ method, message, data }: AcpError, guess: Failure): Failure {
  if (/GOOSE_PROVIDER|Provider (not set|is not configured)/.test(message))
    return { ...guess, reason: "auth" };
  if (valueAt(data, "reason") === "credits_exhausted") return { ...guess, reason: "billing" };
  const isLost = method !== "session/prompt" && /session\b.*not found/i.test(message);
  return isLost ? { ...guess, reason: "session-not-found" } : guess;
}

/** The words in one line of goose's log, if it is about this session. Errors are as Rust prints them. */
export function logEntry(line: string, sessionId: string): string {
  const isOurs = line.includes(`"session.id":"${sessionId}"`);
  return isOurs ? String(valueAt(parseJson(line), "fields", "message")) : "";
}

/** The provider's words, which goose leaves out of an error about the sign-in. */
export const providerWordsIn = (entry: string) =>
  /^Provider request failed .*?"message": String\("((?:[^"\\]|\\.)*)"\)/s.exec(entry)?.[1];

/** With no sign-in that works, goose waits for a person to log in, and says so only in its log. */
export function* loginIn(entry: string): Generator<AdapterEvent> {
  if (!/\bstarting (\w+ )?OAuth flow/i.test(entry)) return;
  const message = "it is signed out of its provider, or the sign-in has ended.";
  yield { type: "failed", reason: "auth", message, stillRunning: true };
}

export function* retriesIn(entry: string): Generator<AdapterEvent> {
  const [, attempt, most, error] =
    /^Request failed, retrying \((\d+)\/(\d+)\): (.*)/s.exec(entry) ?? [];
  if (error === undefined) return;
  const seconds = /retry_delay: Some\(([\d.]+)s\)/.exec(error)?.[1];
  yield {
    type: "retry",
    reason: failureIn(error).reason,
    message: `The model request failed: ${/"(.*)"/s.exec(error)?.[1] ?? error}`,
    retryAt: seconds ? new Date(Date.now() + Number(seconds) * 1000) : undefined,
    attempt: Number(attempt),
    maxAttempts: Number(most),
  };
}
