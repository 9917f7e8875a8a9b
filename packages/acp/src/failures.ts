import {
  type Failure,
  type FailureReason,
  isRecord,
  parseJson,
  valueAt,
} from "@anyagent/core/adapter";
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

/** A text that may quote a model server's JSON error, with that error's words in its place. */
export function providerFailure(text: string): Pick<Failure, "message" | "status"> {
  const [start, end] = [text.indexOf("{"), text.lastIndexOf("}") + 1];
  const body = parseJson(text.slice(start, end));
  const error = isRecord(body) && isRecord(body.error) ? body.error : body;
  if (!isRecord(error) || typeof error.message !== "string") return { message: text };
  const inner = providerFailure(error.message);
  // The name of an error may be all that tells it from others with its status.
  const name = [error.code, error.type, error.status].find((each) => typeof each === "string");
  const words =
    name && inner.message === error.message ? `${inner.message} (${name})` : inner.message;
  return {
    message: text.slice(0, start) + words + text.slice(end),
    status: inner.status ?? httpStatus(error.code),
  };
}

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
  const quoted = providerFailure(message);
  const guess = {
    message: quoted.message,
    reason: reasonFor(acpError),
    // Some agents pass on the model server's status as the code.
    status: quoted.status ?? httpStatus(code),
    raw: acpError,
  };
  return dialect.failure?.(acpError, guess) ?? guess;
}
