import {
  type AdapterEvent,
  defineFailures,
  guardFailure,
  type Host,
  type Parser,
  type Settings,
  type Usage,
  withCacheInInput,
} from "@anyagent/core/adapter";
import { execLimit } from "./guards.js";

/** The fields that we read from the document that ends a run. */
interface Envelope {
  ok?: boolean;
  final?: string;
  payloads?: { text?: string }[];
  sessionId?: string;
  provider?: string | null;
  model?: string | null;
  usage?: { input?: number; output?: number; cacheRead?: number; cacheWrite?: number };
  costUsd?: number;
  toolSummary?: { tools?: string[]; failures?: number };
  error?: { message?: string };
}

const failure = defineFailures({
  auth: /^No (route-compatible authentication|API key)|authentication failed/i,
  "model-not-found": /^Unknown model|^The selected model was not found/,
  billing: /billing/,
  "no-answer": /^Agent couldn't generate a response/,
  unavailable: /^LLM request timed out|network connection/,
  status: /\bHTTP (\d{3})\b/,
});

/** It adds these to an answer as messages of their own, each standing for a stop reason. */
const notices: [start: string, stopReason: string][] = [
  ["⚠️ Reply truncated at the model's output token limit.", "length"],
  ["⚠️ Turn yielded without a continuation source.", "incomplete"],
];

function* answer(envelope: Envelope): Generator<AdapterEvent> {
  const last = envelope.payloads?.at(-1)?.text ?? "";
  const [, stopReason = "stop"] = notices.find(([start]) => last.startsWith(start)) ?? [];
  const text =
    stopReason === "stop" ? envelope.final : envelope.final?.slice(0, -last.length).trimEnd();
  yield { type: "done", text, stopReason, raw: envelope };
}

function usageOf({ usage, costUsd }: Envelope): Usage {
  if (!usage) return {};
  const { input = 0, output, cacheRead, cacheWrite } = usage;
  return withCacheInInput({
    inputTokens: input,
    outputTokens: output,
    cacheReadTokens: cacheRead,
    cacheWriteTokens: cacheWrite,
    // A model without prices is reported as free.
    costUsd: costUsd || undefined,
  });
}

function* ending(envelope: Envelope, providerWords: string): Generator<AdapterEvent> {
  const { ok, sessionId, provider, model, error } = envelope;
  // A plugin may print JSON of its own.
  if (typeof ok !== "boolean") return;
  if (sessionId) {
    yield { type: "session", sessionId, model: model ? `${provider}/${model}` : undefined };
  }
  yield { type: "usage", usage: usageOf(envelope) };
  if (ok) return yield* answer(envelope);
  const own = error?.message ?? "";
  const message = own.includes(providerWords) ? own : `${own} (${providerWords})`;
  yield { type: "failed", ...failure(message), raw: envelope };
}

function* stderrEvents(line: string): Generator<AdapterEvent> {
  const [, server, why] =
    /^\[bundle-mcp\] failed to start server "(.+?)" \(.*\): (.*)/.exec(line) ?? [];
  if (server) yield { type: "mcp-failed", server, message: why };
  const [, attempt, most, cause] =
    /same-model retry (\d+)\/(\d+) for \S+ reason=(\w+)/.exec(line) ?? [];
  if (!cause) return;
  const counts = { attempt: Number(attempt), maxAttempts: Number(most) };
  yield { type: "retry", ...failure(`The model request failed (${cause}).`), ...counts };
}

/** It counts the calls that failed, and does not say which, or why. */
function* refusals({ toolSummary }: Envelope, host: Host): Generator<AdapterEvent> {
  const mode = toolSummary?.failures && toolSummary.tools?.includes("exec") && execLimit(host);
  if (!mode) return;
  const message = `A call failed. OpenClaw may have denied a command, since tools.exec.mode is "${mode}" in openclaw.json.`;
  yield { type: "warning", message };
}

/** It goes on without a plugin that does not load. */
const failedPlugin = /\[plugins\] \S+ (failed during \w+|failed to load( \w+)*) from /;

export function parser({ sandboxed }: Settings, host: Host): Parser<Envelope> {
  // Its own account of a failure leaves these out, and takes any 403 for a bad key.
  let providerWords = "";
  return {
    message: (envelope) => [...refusals(envelope, host), ...ending(envelope, providerWords)],
    stderr(line) {
      providerWords = /run agent end: .* rawError=(.*)/.exec(line)?.[1] ?? providerWords;
      return sandboxed && failedPlugin.test(line) ? [guardFailure(line)] : stderrEvents(line);
    },
  };
}
