import {
  AnyAgentError,
  type FailureReason,
  isRecord,
  parseJson,
  reasonForStatus,
} from "@anyagent/core";

/** For errors that come inside a stream, or whose status says less than their name. */
const reasonsByName = new Map<unknown, FailureReason>([
  ["AI_LoadAPIKeyError", "auth"],
  ["authentication_error", "auth"],
  ["rate_limit_error", "rate-limit"],
  ["rate_limit_exceeded", "rate-limit"],
  ["AI_NoSuchModelError", "model-not-found"],
  ["model_not_found", "model-not-found"],
]);

const advice: Partial<Record<FailureReason, string>> = {
  auth: "Check the API key.",
  "rate-limit": "Try again later.",
  "model-not-found": 'Check "model" and the base URL.',
};

const fieldsOf = (value: unknown) => (isRecord(value) ? value : {});

function retryTime(headers: Record<string, unknown>): Date | undefined {
  const { "retry-after-ms": milliseconds, "retry-after": secondsOrDate } = headers;
  const now = Date.now();
  return [now + Number(milliseconds), now + Number(secondsOrDate) * 1000, String(secondsOrDate)]
    .map((time) => new Date(time))
    .find((date) => Number.isFinite(date.getTime()));
}

/** What the AI SDK threw or streamed. It is not kept as `cause`, since it can quote the key. */
export function apiFailure(thrown: unknown, redact: (text: string) => string): AnyAgentError {
  if (thrown instanceof AnyAgentError) return thrown;
  const error = fieldsOf(thrown);
  const body = typeof error.responseBody === "string" ? redact(error.responseBody) : undefined;
  const detail = fieldsOf(fieldsOf(parseJson(body)).error ?? error.error ?? error);
  const status = [error.statusCode, detail.code].find((code) => typeof code === "number");
  const reason =
    reasonForStatus(status) ??
    [detail.code, detail.type, error.name].map((name) => reasonsByName.get(name)).find(Boolean);
  const words = redact(String(error.message ?? detail.message ?? thrown));
  const message = `The model API failed${status ? ` (${status})` : ""}: ${words}`;
  return new AnyAgentError(
    "Invocation",
    [message, reason && advice[reason]].filter(Boolean).join("\n"),
    {
      reason,
      retryAt: retryTime(fieldsOf(error.responseHeaders)),
      raw: { status, body },
    },
  );
}
