import type { AcpError } from "@anyagent/acp";
import {
  type AdapterEvent,
  type Failure,
  type Host,
  reasonForFailure,
} from "@anyagent/core/adapter";
import { policyFile } from "./approvals.js";
import { usesSignIn } from "./sign-in.js";

// The variable alone would not do, since the settings still name the sign-in.
const useKey = 'set GEMINI_API_KEY, run gemini, and choose "Use Gemini API Key" under /auth.';
const signInAgain = `Run gemini to sign in again. Google serves no personal accounts, so with one of those, ${useKey}`;

/** With no sign-in that works, the CLI prints a link and reads a code from stdin. `log` says why. */
export function* loginPrompt(line: string, log: () => string): Generator<AdapterEvent> {
  if (!line.includes("Please visit the following URL to authorize")) return;
  const why = [...log().matchAll(/Cached credentials are not valid: (.*)/g)].at(-1)?.[1];
  const message = why ? `the Google sign-in could not be used: ${why}` : "it is signed out.";
  // It asks for a login also when it only could not reach Google.
  if (reasonForFailure({ message }) === "unavailable") yield { type: "failed", message };
  else yield { type: "failed", message, reason: "auth", advice: signInAgain };
}

export function failure(host: Host, { method, message }: AcpError, guess: Failure): Failure {
  if (
    method === "session/load" &&
    /No previous sessions|Invalid session identifier/.test(message)
  ) {
    return {
      ...guess,
      reason: "session-not-found",
      message: "this folder has no session with that id.",
    };
  }
  if (/no longer supported for .*individuals/.test(message))
    return { ...guess, reason: "auth", advice: `Signing in again will not help: ${useKey}` };
  if (reasonForFailure(guess) === "auth" && usesSignIn(host))
    return { ...guess, advice: signInAgain };
  // Google's API answers a wrong key with 400.
  return /API key not valid|API_KEY_INVALID/.test(message) ? { ...guess, reason: "auth" } : guess;
}

/** The CLI tells of a retry in a thought, with the server's reply or its own word for the error. */
export function retryIn(thought: string): AdapterEvent | undefined {
  const notice = /^\[Retry (\d+)\/(\d+)\] (.*)\. Retrying in \d+s\.\.\.$/s.exec(thought);
  if (!notice) return undefined;
  const [, attempt, maxAttempts, message = ""] = notice;
  const status = message === "QUOTA_EXCEEDED" ? 429 : undefined;
  return {
    type: "retry",
    message,
    status,
    attempt: Number(attempt),
    maxAttempts: Number(maxAttempts),
  };
}

/** Before 0.72.0, only its debug log tells of a retry. */
export function* loggedRetry(line: string): Generator<AdapterEvent> {
  const notice =
    /^\S+ \[WARN\] Attempt (\d+) failed(.*)\. Retrying (?:with backoff|after \d+ms)\.\.\.(.*)/.exec(
      line,
    );
  if (!notice) return;
  const [, attempt, how = "", error = ""] = notice;
  // It names its own delay only for a quota.
  const status = how.startsWith(":") ? 429 : Number(/\d{3}/.exec(how)?.[0]) || undefined;
  const message = error.trim().replace(/^\w*Error: /, "") || `The request failed${how}.`;
  yield { type: "retry", message, status, attempt: Number(attempt) };
}

/** The CLI goes on without a policy that it cannot load, and says so only on stderr. */
export function* policyErrors(line: string): Generator<AdapterEvent> {
  if (!line.includes(`Policy file error in ${policyFile}`)) return;
  yield { type: "failed", message: "this version cannot load the policy that restricts the run." };
}
