import {
  type AdapterEvent,
  type FailureReason,
  type Parser,
  reasonForStatus,
  type Usage,
} from "@anyagent/core";

/** The fields that we read from the document that ends a run. */
interface Envelope {
  ok?: boolean;
  final?: string;
  sessionId?: string;
  provider?: string | null;
  model?: string | null;
  usage?: { input?: number; output?: number; cacheRead?: number; cacheWrite?: number };
  costUsd?: number;
  error?: { message?: string };
}

const wordsForReasons: [RegExp, FailureReason][] = [
  [/^No (route-compatible authentication|API key)|authentication failed/i, "auth"],
  [/rate[ _]limit/i, "rate-limit"],
  [/^Unknown model/, "model-not-found"],
];

function reasonFor(message: string): FailureReason | undefined {
  const status = /\bHTTP (\d{3})\b/.exec(message)?.[1];
  return reasonForStatus(status) ?? wordsForReasons.find(([words]) => words.test(message))?.[1];
}

function usageOf({ usage, costUsd }: Envelope): Usage {
  if (!usage) return {};
  const { input = 0, output, cacheRead, cacheWrite } = usage;
  return {
    inputTokens: input + (cacheRead ?? 0) + (cacheWrite ?? 0),
    outputTokens: output,
    cacheReadTokens: cacheRead,
    cacheWriteTokens: cacheWrite,
    // A model without prices is reported as free.
    costUsd: costUsd || undefined,
  };
}

function* message(envelope: Envelope): Generator<AdapterEvent> {
  const { ok, final, sessionId, provider, model, error } = envelope;
  // A plugin may print JSON of its own.
  if (typeof ok !== "boolean") return;
  if (sessionId) {
    yield { type: "session", sessionId, model: model ? `${provider}/${model}` : undefined };
  }
  yield { type: "usage", usage: usageOf(envelope) };
  if (ok) return yield { type: "done", text: final, raw: envelope };
  const words = error?.message ?? "";
  yield { type: "failed", message: words, reason: reasonFor(words), raw: envelope };
}

function* stderr(line: string): Generator<AdapterEvent> {
  const [, attempt, cause] = /same-model retry (\d+\/\d+) for \S+ reason=(\w+)/.exec(line) ?? [];
  if (!cause) return;
  const words = `The model request failed (${cause}). Retry ${attempt}.`;
  yield { type: "retry", message: words, reason: reasonFor(cause) };
}

export const parser = (): Parser<Envelope> => ({ message, stderr });
