import type { ErrorResponse } from "@copilotkit/aimock";
import type { Api } from "./model-request.js";
import type { ProviderFailure, Step } from "./steps.js";

type Report = [status: number, type: string, message: string, code?: string];

const openAi: Record<ProviderFailure, Report> = {
  billing: [
    429,
    "insufficient_quota",
    "You exceeded your current quota, please check your plan and billing details.",
    "insufficient_quota",
  ],
  unavailable: [503, "server_error", "The server is overloaded or not ready yet."],
  "context-full": [
    400,
    "invalid_request_error",
    "This model's maximum context length is 128000 tokens. However, your messages resulted in 130000 tokens.",
    "context_length_exceeded",
  ],
};

// CLIs tell these failures apart by their words, so the words are the providers' own.
const reports: Record<Api, Record<ProviderFailure, Report>> = {
  chat: openAi,
  responses: openAi,
  anthropic: {
    billing: [400, "invalid_request_error", "Your credit balance is too low to access the API."],
    unavailable: [529, "overloaded_error", "Overloaded"],
    "context-full": [
      400,
      "invalid_request_error",
      "prompt is too long: 200100 tokens > 200000 maximum",
    ],
  },
  gemini: {
    billing: [429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."],
    unavailable: [503, "UNAVAILABLE", "The model is overloaded. Please try again later."],
    "context-full": [
      400,
      "INVALID_ARGUMENT",
      "The input token count (1050000) exceeds the maximum number of tokens allowed (1048576).",
    ],
  },
};

const errorTypes: Record<number, string> = {
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
};

function reportFor(status: number): Report {
  const type = errorTypes[status] ?? (status < 500 ? "invalid_request_error" : "api_error");
  return [status, type, `Scripted failure ${status}`];
}

export function failureResponse(step: Extract<Step, { fail: unknown }>, api: Api): ErrorResponse {
  const { fail, retryAfterSeconds: retryAfter } = step;
  const [status, type, message, code] =
    typeof fail === "number" ? reportFor(fail) : reports[api][fail];
  return { status, error: { message: step.message ?? message, type, code }, retryAfter };
}
