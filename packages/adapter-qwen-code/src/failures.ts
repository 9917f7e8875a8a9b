import {
  type AdapterEvent,
  type Exit,
  type Failure,
  isRecord,
  parseJson,
} from "@anyagent/core/adapter";

/** A failure from one of the CLI's error fields. */
export function failure(message: string): Failure {
  if (/^(No auth type is selected|Missing API key)/.test(message)) {
    return { message, reason: "auth" };
  }
  if (/^(\[API Error: )?Quota exhausted/i.test(message)) return { message, reason: "rate-limit" };
  if (/^(\[API Error: )?Context is too large/.test(message)) {
    return { message, reason: "context-full" };
  }
  if (message.includes("ended with empty response text")) return { message, reason: "no-answer" };
  if (message.includes("ended without a finish reason")) return { message, reason: "unavailable" };
  const status = /(?:API Error|Status): ([45]\d\d)\b/.exec(message)?.[1];
  return { message, status: status ? Number(status) : undefined };
}

/** From a line that `in-cli/report-failures.js` wrote. */
function failedRequest(report: Record<string, unknown>): Failure {
  const { status } = report;
  if (typeof status !== "number") return { message: "The model server could not be reached." };
  const body = parseJson(String(report.body));
  const words = isRecord(body) && isRecord(body.error) ? body.error.message : undefined;
  return { status, message: `The model server answered ${status}${words ? `: ${words}` : "."}` };
}

export function* readStderr(line: string): Generator<AdapterEvent> {
  const report = parseJson(/^Model request failed: (.*)/.exec(line)?.[1]);
  if (isRecord(report)) yield { type: "retry", ...failedRequest(report) };
  if (/^Retrying in \d+s/.test(line)) yield { type: "retry", ...failure(line) };
}

export function* explainExit({ stderr }: Exit): Generator<AdapterEvent> {
  const [message] = /No saved session found with ID \S+/.exec(stderr) ?? [];
  if (message) yield { type: "failed", message, reason: "session-not-found" };
}
