import type { Usage } from "@anyagent/core";
import { type Attributes, type Histogram, type Meter, ValueType } from "@opentelemetry/api";

export interface Histograms {
  duration: Histogram;
  tokens: Histogram;
}

const series = (first: number, factor: number, length: number) =>
  Array.from({ length }, (_, step) => first * factor ** step);

const byMeter = new WeakMap<Meter, Histograms>();

export function histograms(meter: Meter): Histograms {
  const made = byMeter.get(meter) ?? {
    duration: meter.createHistogram("gen_ai.client.operation.duration", {
      description: "GenAI operation duration.",
      unit: "s",
      // The conventions' buckets end at 82 seconds. An agent often works for longer, so these go on.
      advice: { explicitBucketBoundaries: series(0.01, 2, 20) },
    }),
    tokens: meter.createHistogram("gen_ai.client.token.usage", {
      description: "Number of input and output tokens used.",
      unit: "{token}",
      valueType: ValueType.INT,
      advice: { explicitBucketBoundaries: series(1, 4, 14) },
    }),
  };
  byMeter.set(meter, made);
  return made;
}

export function recordTokens({ tokens }: Histograms, usage: Usage, attributes: Attributes): void {
  const counts = { input: usage.inputTokens, output: usage.outputTokens };
  for (const [type, count] of Object.entries(counts))
    if (count !== undefined) tokens.record(count, { ...attributes, "gen_ai.token.type": type });
}
