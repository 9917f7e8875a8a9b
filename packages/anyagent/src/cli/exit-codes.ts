import type { AnyAgentError, ErrorCode, FailureReason } from "@anyagent/core";

export const exitCodes: Record<ErrorCode | FailureReason, number> = {
  Invocation: 1,
  InvalidOptions: 2,
  UnsupportedCapability: 3,
  Parse: 4,
  "not-installed": 5,
  auth: 6,
  "rate-limit": 7,
  "session-not-found": 8,
  "model-not-found": 9,
  limit: 10,
  stalled: 11,
  blocked: 12,
  billing: 13,
  unavailable: 14,
  "context-full": 15,
  "no-answer": 16,
  outdated: 17,
  "check-failed": 18,
  conflict: 19,
  Aborted: 130,
};

export const exitCodeFor = ({ code, reason }: AnyAgentError) => exitCodes[reason ?? code];

const rows = Object.entries(exitCodes).map(([name, code]) => `  ${String(code).padEnd(4)} ${name}`);

export const exitCodeHelp = `\nExit codes:\n  0    success\n${rows.join("\n")}`;
