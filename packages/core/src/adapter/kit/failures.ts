import { AnyAgentError } from "../../protocol/error.js";
import type { Failure, FailureReason } from "../../protocol/events.js";
import { fieldsOf, parseJson, valueAt } from "../../protocol/values.js";
import { excerpt } from "../failures/process-failures.js";
import type { CommandResult } from "../host.js";

/**
 * What one of a vendor's error codes stands for. A reason is final. `roughly` is for a code that
 * covers several causes, among which the provider's words decide, and `null` for one with no reason.
 */
export type CodeMeaning =
  FailureReason | { reason?: FailureReason; advice: string } | { roughly: FailureReason } | null;

/**
 * Gives the function that reads a vendor's codes, of which the first exact one wins. Write the table
 * with `satisfies Record<VendorsCode, CodeMeaning>`, so that a code without a row fails the build.
 */
export function defineCodes(table: Record<string, CodeMeaning>) {
  const rows = new Map(Object.entries(table));
  return (...codes: unknown[]): Pick<Failure, "reason" | "isExact" | "advice"> => {
    let rough: FailureReason | undefined;
    for (const code of codes) {
      const meaning = rows.get(String(code));
      if (typeof meaning === "string") return { reason: meaning, isExact: true };
      if (meaning && "advice" in meaning) return { ...meaning, isExact: true };
      rough ??= meaning?.roughly;
    }
    return rough ? { reason: rough } : {};
  };
}

/** A CLI's own words for failures. Core already knows those of the model providers. */
export type FailurePatterns = Partial<Record<FailureReason, RegExp>> & {
  /** Its first group is the HTTP status. */
  status?: RegExp;
};

/** Gives the function that reads a CLI's error text. The first reason that matches wins. */
export function defineFailures({ status: statusPattern, ...reasons }: FailurePatterns) {
  const rows = Object.entries(reasons) as [FailureReason, RegExp][];
  return (message: string): Failure => ({
    message,
    reason: rows.find(([, pattern]) => pattern.test(message))?.[0],
    status: Number(statusPattern?.exec(message)?.[1]) || undefined,
  });
}

/** The error for a probe that did not give what it was run for. `what` is a sentence. */
export function probeError(what: string, result: CommandResult, reason?: FailureReason) {
  const { stdout, stderr, exitCode } = result;
  const code = exitCode === 0 && !reason ? "Parse" : "Invocation";
  const message = `${what} ${excerpt(stderr)}`.trim();
  return new AnyAgentError(code, message, { exitCode, reason, stderr, raw: stdout });
}

/** When a provider's refusal says that its limit lifts, in ChatGPT's or Google's field. */
function resetOf(error: unknown): Date | undefined {
  const { resets_at: seconds, details } = fieldsOf(error);
  if (typeof seconds === "number") return new Date(seconds * 1000);
  for (const detail of [details].flat()) {
    const time = valueAt(detail, "metadata", "quotaResetTimeStamp");
    if (typeof time === "string") return new Date(time);
  }
  return undefined;
}

/** A model request that failed, as code inside the CLI saw it. With no status, nothing answered. */
export function failedRequest({ status, body }: Record<string, unknown>): Failure {
  if (typeof status !== "number") {
    return { message: "The model server could not be reached.", reason: "unavailable" };
  }
  // Google puts the error of a stream into a list.
  const error = valueAt([parseJson(String(body))].flat()[0], "error");
  const why = valueAt(error, "message");
  const message = `The model server answered ${status}${why ? `: ${why}` : "."}`;
  return { status, message, retryAt: status === 429 ? resetOf(error) : undefined };
}
