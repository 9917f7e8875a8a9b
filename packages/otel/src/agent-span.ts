import type { AgentEvent, AnyAgentError, Usage } from "@anyagent/core";
import type { HostToolCall, PublishedRun } from "@anyagent/core/internal";
import {
  type Attributes,
  context,
  type Span,
  SpanKind,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import { contentAttributes, defined, markFailed, usageAttributes } from "./attributes.js";
import { CheckSpans } from "./check-spans.js";
import { type Histograms, recordTokens } from "./metrics.js";
import { ToolSpans } from "./tool-spans.js";

interface Recorders {
  tracer: Tracer;
  meters: Histograms;
  captureContent: boolean;
}

/** The `invoke_agent` span of one run, under the span that is active when it is made. */
export class AgentSpan {
  readonly #startedAt = performance.now();
  readonly #span: Span;
  readonly #tools: ToolSpans;
  readonly #checks: CheckSpans;
  /** What the metrics share with the span. Each has few values. */
  readonly #common: Attributes;
  #usage?: Usage;
  #answer?: string;

  constructor(
    private readonly run: PublishedRun,
    private readonly recorders: Recorders,
  ) {
    const { tracer, captureContent } = recorders;
    this.#common = {
      "gen_ai.operation.name": "invoke_agent",
      // Most CLIs can use any provider's models, and do not say which one answered.
      "gen_ai.provider.name": run.agent.id,
      "gen_ai.request.model": run.model,
    };
    const attributes = {
      ...this.#common,
      "gen_ai.agent.id": run.agent.id,
      "gen_ai.agent.name": run.agent.name,
      "gen_ai.conversation.id": run.resume,
      "gen_ai.output.type": run.hasSchema ? "json" : undefined,
    };
    const options = { kind: SpanKind.CLIENT, attributes };
    this.#span = tracer.startSpan(`invoke_agent ${run.agent.name}`, options);
    // Events come in the context of whichever turn started the process, so the parent is named.
    const runContext = trace.setSpan(context.active(), this.#span);
    const redact = captureContent ? run.redact : undefined;
    this.#tools = new ToolSpans(tracer, runContext, redact);
    this.#checks = new CheckSpans(tracer, runContext, redact);
  }

  record(event: AgentEvent): void {
    switch (event.type) {
      case "session":
        this.#span.setAttribute("gen_ai.conversation.id", event.sessionId);
        this.#common["gen_ai.response.model"] = event.model;
        break;
      case "tool-call":
        this.#tools.start(event);
        break;
      case "tool-output":
        this.#tools.output(event.callId);
        break;
      case "approval-request":
        this.#tools.startWait(event.requestId, event.call);
        break;
      case "request-closed":
        this.#tools.endWait(event.requestId);
        break;
      case "tool-result":
        this.#tools.end(event);
        break;
      case "check-start":
        this.#checks.start(event);
        break;
      case "check":
        this.#checks.end(event);
        break;
      case "files-restored":
        this.#span.addEvent("anyagent.files_restored", this.#checks.restored(event));
        break;
      case "done":
        this.#usage = event.result.usage;
        this.#answer = event.result.text;
    }
  }

  host(call: HostToolCall): void {
    this.#tools.host(call);
  }

  end(error: AnyAgentError | undefined): void {
    const { meters, captureContent } = this.recorders;
    const span = this.#span;
    const usage = this.#usage ?? error?.partial?.usage ?? {};
    const errorType = error?.reason ?? error?.code;
    this.#tools.endAll(errorType);
    this.#checks.stop(errorType);
    span.setAttributes({ ...this.#common, ...usageAttributes(usage) });
    if (captureContent) span.setAttributes(contentAttributes(this.run, this.#answer));
    // A message may quote the prompt, the answer or the CLI's output.
    if (errorType) markFailed(span, errorType, captureContent ? error?.message : undefined);
    span.end();

    const seconds = (performance.now() - this.#startedAt) / 1000;
    meters.duration.record(seconds, defined({ ...this.#common, "error.type": errorType }));
    recordTokens(meters, usage, defined(this.#common));
  }
}
