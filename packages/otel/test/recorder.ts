import { instrument } from "@anyagent/otel";
import { context } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from "@opentelemetry/sdk-metrics";
import {
  InMemorySpanExporter,
  SimpleSpanProcessor,
  TracerProvider,
} from "@opentelemetry/sdk-trace";
import { onTestFinished } from "vitest";

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

export function setUp(options = {}) {
  const spanExporter = new InMemorySpanExporter();
  const tracerProvider = new TracerProvider({
    spanProcessors: [new SimpleSpanProcessor({ exporter: spanExporter })],
  });
  const metricExporter = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
  const reader = new PeriodicExportingMetricReader({ exporter: metricExporter });
  const meterProvider = new MeterProvider({ readers: [reader] });
  const stop = instrument({ tracerProvider, meterProvider, ...options });
  onTestFinished(async () => {
    stop();
    await meterProvider.shutdown();
  });
  const spans = () => spanExporter.getFinishedSpans();
  const parentOf = (span) =>
    spans().find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId);
  const pathOf = (span) => (parentOf(span) ? `${pathOf(parentOf(span))} > ` : "") + span.name;
  return {
    stop,
    spans,
    pathOf,
    paths: () => spans().map(pathOf).sort(),
    under: (name, work) =>
      tracerProvider
        .getTracer("test")
        .startActiveSpan(name, (span) => work().finally(() => span.end())),
    async metrics() {
      await reader.forceFlush();
      const all = metricExporter.getMetrics().at(-1).scopeMetrics[0].metrics;
      return Object.fromEntries(all.map((each) => [each.descriptor.name, each.dataPoints]));
    },
  };
}
