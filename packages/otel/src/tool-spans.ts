import type { AgentEvent, ToolCall } from "@anyagent/core";
import { type Context, type Span, SpanKind, type Tracer, trace } from "@opentelemetry/api";
import { markFailed } from "./attributes.js";

type ToolResult = Extract<AgentEvent, { type: "tool-result" }>;

/** The `execute_tool` spans of one run. */
export class ToolSpans {
  readonly #open = new Map<string, Span>();
  /** Kept after a call has ended, since a subagent may work on after the call that started it. */
  readonly #contexts = new Map<string, Context>();

  constructor(
    private readonly tracer: Tracer,
    private readonly runContext: Context,
    /** Without it, no input or result is recorded. */
    private readonly redact?: <Data>(data: Data) => Data,
  ) {}

  start({ callId, name, input, parentCallId = "" }: ToolCall): void {
    // A CLI may use an id again in a second try at a schema.
    this.#open.get(callId)?.end();
    const parent = this.#contexts.get(parentCallId) ?? this.runContext;
    const attributes = {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": name,
      "gen_ai.tool.call.id": callId,
      "gen_ai.tool.call.arguments": this.redact && JSON.stringify(this.redact(input)),
    };
    const options = { kind: SpanKind.INTERNAL, attributes };
    const span = this.tracer.startSpan(`execute_tool ${name}`, options, parent);
    this.#open.set(callId, span);
    this.#contexts.set(callId, trace.setSpan(parent, span));
  }

  end({ callId, output, isError }: ToolResult): void {
    const span = this.#open.get(callId);
    if (!span) return;
    this.#open.delete(callId);
    if (isError) markFailed(span, "tool_error", this.redact?.(output));
    else if (this.redact) span.setAttribute("gen_ai.tool.call.result", this.redact(output));
    span.end();
  }

  /** Ends the calls that never got a result. If the run failed, they failed with it. */
  endAll(errorType: string | undefined): void {
    for (const span of this.#open.values()) {
      if (errorType) markFailed(span, errorType);
      span.end();
    }
  }
}
