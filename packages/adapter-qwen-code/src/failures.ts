import { type AdapterEvent, type Exit, type Failure, reasonForStatus } from "@anyagent/core";

/** A failure from one of the CLI's error fields. */
export function failure(message: string): Failure {
  if (/^(No auth type is selected|Missing API key)/.test(message)) {
    return { message, reason: "auth" };
  }
  if (/^(\[API Error: )?Quota exhausted/i.test(message)) return { message, reason: "rate-limit" };
  const status = /(?:API Error|Status): ([45]\d\d)\b/.exec(message)?.[1];
  return { message, reason: reasonForStatus(status) };
}

/** The only retries that it announces are those of its outermost loop. */
export function* readStderr(line: string): Generator<AdapterEvent> {
  if (/^Retrying (in \d+s|provider attempt)/.test(line)) yield { type: "retry", ...failure(line) };
  if (line.startsWith("Warning: MCP server")) yield { type: "warning", message: line };
}

export function* explainExit({ stderr }: Exit): Generator<AdapterEvent> {
  const [message] = /No saved session found with ID \S+/.exec(stderr) ?? [];
  if (message) yield { type: "failed", message, reason: "session-not-found" };
}
