import { type AdapterEvent, type Exit, type Failure, reasonForStatus } from "@anyagent/core";

/** A failure from one of Pi's error fields, where a provider's status comes first. */
export function failure(message: string): Failure {
  const isSignedOut = /^(No API key|No model selected|Authentication failed)/.test(message);
  const status = /^(?:[\w ]+ \(?)?([45]\d\d)\b/.exec(message)?.[1];
  return { message, reason: isSignedOut ? "auth" : reasonForStatus(status) };
}

const startUpFailures = [
  { pattern: /No session found matching.*/, reason: "session-not-found" },
  { pattern: /Session found in different project.*/, reason: "session-not-found" },
  { pattern: /Model ".*" not found.*/, reason: "model-not-found" },
  { pattern: /No (API key found|models available).*/, reason: "auth" },
] as const;

export function* explainExit({ stderr, stdout }: Exit): Generator<AdapterEvent> {
  for (const { pattern, reason } of startUpFailures) {
    const [message] = pattern.exec(`${stderr}\n${stdout}`) ?? [];
    if (message) return yield { type: "failed", message, reason };
  }
}
