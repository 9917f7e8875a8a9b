import type { Usage } from "@anyagent/core";
import type { PublishedRun } from "@anyagent/core/internal";
import { type Attributes, type Span, SpanStatusCode } from "@opentelemetry/api";

/** A span skips an attribute that has no value, but a metric would keep it. */
export const defined = (attributes: Attributes): Attributes =>
  Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined));

export const usageAttributes = (usage: Usage): Attributes => ({
  "gen_ai.usage.input_tokens": usage.inputTokens,
  "gen_ai.usage.output_tokens": usage.outputTokens,
  "gen_ai.usage.cache_read.input_tokens": usage.cacheReadTokens,
  "gen_ai.usage.cache_creation.input_tokens": usage.cacheWriteTokens,
  "gen_ai.usage.reasoning.output_tokens": usage.reasoningTokens,
  "anyagent.usage.cost_usd": usage.costUsd,
});

/** The prompt and the answer, in the conventions' JSON form. */
export function contentAttributes(run: PublishedRun, answer: string | undefined): Attributes {
  const parts = (text: string) => [{ type: "text", content: run.redact(text) }];
  return {
    "gen_ai.system_instructions": run.systemPrompt && JSON.stringify(parts(run.systemPrompt)),
    "gen_ai.input.messages": JSON.stringify([{ role: "user", parts: parts(run.prompt) }]),
    "gen_ai.output.messages":
      answer === undefined
        ? undefined
        : JSON.stringify([{ role: "assistant", parts: parts(answer), finish_reason: "stop" }]),
  };
}

export function markFailed(span: Span, type: string, message?: string): void {
  span.setAttribute("error.type", type);
  span.setStatus({ code: SpanStatusCode.ERROR, message });
}
