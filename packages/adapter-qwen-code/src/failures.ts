import {
  type AdapterEvent,
  defineFailures,
  type Exit,
  type Failure,
  isRecord,
  parseJson,
  valueAt,
} from "@anyagent/core/adapter";

/** A failure from one of the CLI's error fields. */
export const failure = defineFailures({
  auth: /^(No auth type is selected|Missing API key)/,
  "rate-limit": /^(\[API Error: )?Quota exhausted/i,
  "context-full": /^(\[API Error: )?Context is too large/,
  "no-answer": /ended with empty response text/,
  unavailable: /ended without a finish reason/,
  status: /(?:API Error|Status): ([45]\d\d)\b/,
});

/** From a line that `in-cli/report-failures.js` wrote. */
function failedRequest(report: Record<string, unknown>): Failure {
  const { status } = report;
  if (typeof status !== "number") return { message: "The model server could not be reached." };
  const why = valueAt(parseJson(String(report.body)), "error", "message");
  return { status, message: `The model server answered ${status}${why ? `: ${why}` : "."}` };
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
