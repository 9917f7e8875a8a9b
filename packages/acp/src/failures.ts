import { type Failure, type FailureReason, isRecord, valueAt } from "@anyagent/core/adapter";
import type { AcpDialect, AcpError } from "./dialect.js";

export const authRequired = -32000;
export const resourceNotFound = -32002;

/** Whether a request opens a session that must already exist. */
const reopens = (method: string) => /^session\/(load|resume|fork)$/.test(method);

function reasonFor({ method, code }: AcpError): FailureReason | undefined {
  if (code === authRequired) return "auth";
  return code === resourceNotFound && reopens(method) ? "session-not-found" : undefined;
}

const httpStatus = (code: unknown) =>
  typeof code === "number" && code >= 400 && code < 600 ? code : undefined;

/** The JSON-RPC code behind a request's rejection. */
export const codeOf = (rejection: unknown) => valueAt(rejection, "raw", "code");

/** The failure that a JSON-RPC error stands for. */
export function failureOf(method: string, error: unknown, dialect: AcpDialect): Failure {
  if (!isRecord(error) || typeof error.code !== "number" || typeof error.message !== "string") {
    throw new TypeError(`the reply to ${method} is neither a result nor an error`);
  }
  const { code, data } = error;
  // "Internal error" alone says nothing, and the cause is then in `data`.
  const details = isRecord(data) ? (data.details ?? data.message ?? data.error) : data;
  const isNews = typeof details === "string" && !error.message.includes(details);
  const message = isNews ? `${error.message}: ${details}` : error.message;
  const acpError = { method, code, message, data };
  const guess = {
    message,
    reason: reasonFor(acpError),
    // Some agents pass on the model server's status as the code.
    status: httpStatus(code),
    raw: acpError,
  };
  return dialect.failure?.(acpError, guess) ?? guess;
}
