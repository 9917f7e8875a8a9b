import { AnyAgentError, type ErrorCode } from "../../protocol/error.js";
import type { Failure, FailureReason } from "../../protocol/events.js";
import { isRecord, parseJson } from "../../protocol/values.js";
import type { AdapterMeta } from "../adapter.js";

const longestMessage = 4000;

function wordsIn(body: unknown): string | undefined {
  if (typeof body === "string") return withoutJson(body) || undefined;
  return isRecord(body) ? (wordsIn(body.message ?? body.detail) ?? wordsIn(body.error)) : undefined;
}

/** A message in which a provider's JSON body is replaced by the sentence that it holds. */
export function withoutJson(message: string): string {
  const [start, end] = [message.indexOf("{"), message.lastIndexOf("}") + 1];
  const words = start < 0 ? undefined : wordsIn(parseJson(message.slice(start, end)));
  return words ? message.slice(0, start) + words + message.slice(end) : message;
}

/** What a user can do about a failure. `signIn` is the command that signs in, if there is one. */
export function adviceFor(
  { reason, retryAt, option }: Pick<Failure, "reason" | "retryAt" | "option">,
  signIn?: string,
): string | undefined {
  switch (reason) {
    case "not-installed":
      return "Install it, or add it to PATH.";
    case "outdated":
      return "Upgrade it to a newer version.";
    case "limit":
      return option
        ? `Raise "${option}" if the task needs more.`
        : "Resume the session to let the agent go on, or ask for less at a time.";
    case "auth":
      return signIn ? `Check the API key, or sign in with: ${signIn}` : "Check the API key.";
    case "rate-limit":
      return retryAt ? `Try again after ${retryAt.toISOString()}.` : "Try again later.";
    case "session-not-found":
      return 'Check the id, or run without "resume" to start a new conversation.';
    case "model-not-found":
      return 'Check the "model" option.';
    case "stalled":
      return 'Raise "idleTimeoutMs" if the task has long quiet steps.';
    case "blocked":
      return "Change the prompt, or the hook or policy that stopped it.";
    case "billing":
      return "Add credit or raise the spending limit with the model's provider.";
    case "unavailable":
      return "Check the network and the provider's status, and try again later.";
    case "context-full":
      return "Shorten the prompt or its attachments, or start a new conversation.";
    case "no-answer":
      return "Try again, or with another prompt or model.";
    case "check-failed":
      return `Read the check's output, then resume the session or raise "until.attempts".`;
    case "conflict":
      return "Update the copy, resolve the markers in its files, and apply it again.";
    case undefined:
      return undefined;
  }
}

const optionBehind: Partial<Record<FailureReason, string>> = {
  "session-not-found": "resume",
  "model-not-found": "model",
  stalled: "idleTimeoutMs",
};

/** The error for a failure with a known cause: who failed, in its own words, and what to do. */
export function reportedFailure(meta: AdapterMeta, given: Failure, code: ErrorCode = "Invocation") {
  const retryAt = Number.isFinite(given.retryAt?.getTime()) ? given.retryAt : undefined;
  const { reason, raw } = given;
  const words = given.message.trim().slice(0, longestMessage) || "failed without saying why.";
  const advice = given.advice ?? adviceFor({ ...given, retryAt }, meta.signIn);
  const option = given.option ?? (reason && optionBehind[reason]);
  const message = [`${meta.name}: ${words}`, advice].filter(Boolean).join("\n");
  return new AnyAgentError(code, message, { reason, retryAt, raw, advice, option });
}
