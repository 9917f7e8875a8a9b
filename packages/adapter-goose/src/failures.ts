import type { AcpError } from "@anyagent/acp";
import { type Failure, type FailureReason, isRecord } from "@anyagent/core";

/** The id of a message that goose wrote itself. */
const ownMessageId = /^msg_[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

const errorTexts: [RegExp, FailureReason?][] = [
  [/^Ran into this error: Rate limit exceeded/, "rate-limit"],
  [/^Ran into this error: Authentication (error|failed)/, "auth"],
  [/^Ran into this error: Request failed: Resource not found \(404\)/, "model-not-found"],
  [/^Ran into this error( trying to compact)?: /],
  [/^Network error: .*\n\nPlease resend your message to try again\.$/s],
  [/^The model returned an empty response\. Please resend/],
  [/^I've reached the maximum number of actions I can do without user input\./, "limit"],
];

/** goose sends most model errors as the assistant's text, and then ends the turn as usual. */
export function errorInText(
  text: string,
  { messageId }: { messageId?: string | null },
): Failure | undefined {
  const match = ownMessageId.test(messageId ?? "") && errorTexts.find(([mark]) => mark.test(text));
  if (!match) return undefined;
  const message = text.replace(/^Ran into this error: |\n\nPlease re(try if|send your) .*$/g, "");
  return { message, reason: match[1] };
}

export function failure({ method, message, data }: AcpError, guess: Failure): Failure {
  if (/GOOSE_PROVIDER|Provider not set/.test(message)) return { ...guess, reason: "auth" };
  if (isRecord(data) && data.reason === "credits_exhausted")
    return { ...guess, reason: "rate-limit" };
  const isLost = method !== "session/prompt" && /session\b.*not found/i.test(message);
  return isLost ? { ...guess, reason: "session-not-found" } : guess;
}
