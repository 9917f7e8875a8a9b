import {
  type AdapterEvent,
  type CodeMeaning,
  defineCodes,
  defineFailures,
  type Exit,
  failedRequest,
  isRecord,
  parseJson,
} from "@anyagent/core/adapter";
import type { ErrorCode } from "./vendor-types.js";

export const readCodes = defineCodes({
  error_max_turns: "limit",
  error_during_execution: null,
} satisfies Record<ErrorCode, CodeMeaning>);

/** A failure from one of the CLI's error fields. */
export const failure = defineFailures({
  auth: /^(No auth type is selected|Missing API key|Qwen OAuth .*discontinued)/,
  "rate-limit": /^(\[API Error: )?Quota exhausted/i,
  "context-full": /^(\[API Error: )?Context is too large/,
  "no-answer": /ended with empty response text/,
  unavailable: /ended without a finish reason/,
  status: /(?:API Error|Status): ([45]\d\d)\b/,
});

export function* readStderr(line: string): Generator<AdapterEvent> {
  const report = parseJson(/^Model request failed: (.*)/.exec(line)?.[1]);
  if (isRecord(report)) yield { type: "retry", ...failedRequest(report) };
  if (/^Retrying in \d+s/.test(line)) yield { type: "retry", ...failure(line) };
}

export function* explainExit({ stderr }: Exit): Generator<AdapterEvent> {
  const [message] = /No saved session found with ID \S+/.exec(stderr) ?? [];
  if (message) yield { type: "failed", message, reason: "session-not-found" };
}
