import type { Failure, FailureReason } from "../../protocol/events.js";
import { resetTimeIn } from "./reset-time.js";

const statusReasons: Record<number, FailureReason> = {
  401: "auth",
  402: "billing",
  403: "auth",
  404: "model-not-found",
  408: "unavailable",
  413: "context-full",
  429: "rate-limit",
};

/** The failure reason that a model API's HTTP status stands for, if any. */
export function reasonForStatus(status: number | string | null | undefined) {
  const code = Number(status);
  return code >= 500 && code < 600 ? "unavailable" : statusReasons[code];
}

const anyOf = (...patterns: string[]) => new RegExp(patterns.join("|"), "i");

/** Causes that providers report under a status which stands for something else. */
const preciseWords: [FailureReason, RegExp][] = [
  [
    "billing",
    anyOf(
      "credit balance|(insufficient|out of|not enough) (credits?|funds|balance)",
      // A limit that lifts by itself may also offer to sell more credits.
      "(no|requires|needs?) more (credits?|funds)",
      "insufficient_quota|billing_(error|hard_limit|not_active)|payment required",
      "credits (are|have been) (depleted|exhausted)",
      "spend(ing)? ?(limit|cap)|reached your specified (\\w+ )?API usage limits",
      "(organi[sz]ation|account) (has been|is|was) (disabled|deactivated|suspended)",
      // Google borrows OpenAI's sentence for limits that lift by themselves.
      "exceeded your current quota(?![^]*(rate-limits|for metric|retry in))",
    ),
  ],
  [
    "context-full",
    anyOf(
      "context[ _-]?(length|window)[ _-]?exceeded|context (overflow|size has been exceeded)",
      "(prompt|input) is too long|maximum (context|prompt) length",
      "exceeds? (the )?(model's )?(available )?context|room in the model's context window",
      "input token count.{0,40} exceeds",
    ),
  ],
  [
    "blocked",
    anyOf(
      "content[ _-]?(filter|policy|management policy)|violat.{0,40}usage polic",
      "requires moderation|(input|prompt|content) was flagged|moderation_blocked",
    ),
  ],
  [
    "model-not-found",
    anyOf("model_not_found|model is not supported|model \\S+ does not exist|not a valid model"),
  ],
];

/** For a CLI that passes on the provider's words without the status. */
const looseWords: [FailureReason, RegExp][] = [
  ["auth", anyOf("(invalid|incorrect) (x-)?api[ _-]?key|api key (is )?(not valid|invalid)")],
  ["auth", anyOf("authentication_error|\\bunauthori[sz]ed\\b")],
  ["auth", anyOf("invalid_grant|token (is|has|has been|was) (expired|invalidated|revoked)")],
  // A refresh that the network or the server failed says nothing of the sign-in.
  ["auth", anyOf("token refresh failed\\W+40[013]\\b")],
  ["rate-limit", anyOf("rate[ _-]?limit|usage[ _]limit|too many requests|resource_exhausted")],
  [
    "unavailable",
    anyOf(
      "overloaded|high demand|service unavailable|bad gateway|gateway time-?out",
      "internal server error|server had an error",
      "\\bE(CONNREFUSED|CONNRESET|NOTFOUND|TIMEDOUT|AI_AGAIN|NETUNREACH|HOSTUNREACH)\\b",
      "fetch failed|socket hang up|connection (error|refused|reset)|(unable to|cannot) connect",
      "other side closed",
    ),
  ],
];

const fromStatus = new Set([undefined, "unavailable", ...Object.values(statusReasons)]);
const longestClue = 4000;

type Clues = Pick<Failure, "message" | "reason" | "isExact" | "status">;

/**
 * Why a model request failed. An exact code of the vendor's decides. After it come the provider's
 * words, the reason that the CLI gives, and the status. Give it an error's text, never an answer.
 */
export function reasonForFailure(failure: Clues) {
  const { reason, isExact } = failure;
  if ((reason && isExact) || !fromStatus.has(reason)) return reason;
  const words = failure.message.slice(0, longestClue);
  // The status in a quoted JSON error is the provider's own, where the CLI's may be a guess.
  const status = /"code\\*": ?([45]\d\d)\b/.exec(words)?.[1] ?? failure.status;
  const among = (table: typeof preciseWords) => table.find(([, each]) => each.test(words))?.[0];
  const found = among(preciseWords) ?? reason ?? reasonForStatus(status) ?? among(looseWords);
  // A plan's limit often comes with an offer of credits, but waiting is enough.
  const mayLift = found === "billing" && Number(status ?? 429) === 429;
  return mayLift && resetTimeIn(words) ? "rate-limit" : found;
}

/** A failure with its final reason, and for a limit the time at which it lifts. */
export function judged<Given extends Failure>(failure: Given): Given {
  const reason = reasonForFailure(failure);
  if (reason !== "rate-limit") {
    return { ...failure, reason, retryAt: reason === "billing" ? undefined : failure.retryAt };
  }
  const named = resetTimeIn(failure.message.slice(0, longestClue));
  return { ...failure, reason, retryAt: failure.retryAt ?? named };
}
